bin_PROGRAMS += bin/etm2gcda
bin_etm2gcda_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)
bin_etm2gcda_SOURCES = \
  %D%/console.c %D%/console.h \
  %D%/given.c %D%/given.h \
  %D%/help.c %D%/help.h \
  %D%/inputs.c %D%/inputs.h \
  %D%/main.c \
  %D%/options.c %D%/options.h \
  %D%/verdict.c %D%/verdict.h

include %D%/image/local.mk
include %D%/capture/local.mk
include %D%/capture/perf/local.mk
include %D%/capture/probe/local.mk
include %D%/capture/snapshot/local.mk
include %D%/profile/local.mk
include %D%/decode/local.mk
include %D%/decode/opencsd/local.mk
include %D%/decode/spe/local.mk
include %D%/source/local.mk
include %D%/output/local.mk
include %D%/output/elements/local.mk
include %D%/output/fdo/local.mk
include %D%/output/flow/local.mk
include %D%/output/gcov/local.mk
include %D%/output/notes/local.mk
include %D%/output/trace-profile/local.mk
