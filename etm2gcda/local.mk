bin_PROGRAMS += bin/etm2gcda
bin_etm2gcda_SOURCES = %D%/main.c
bin_etm2gcda_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)

include %D%/image/local.mk
include %D%/capture/local.mk
include %D%/capture/perf/local.mk
include %D%/profile/local.mk
include %D%/decode/local.mk
include %D%/decode/opencsd/local.mk
include %D%/source/local.mk
include %D%/output/local.mk
include %D%/output/fdo/local.mk
include %D%/output/flow/local.mk
include %D%/output/gcov/local.mk
include %D%/output/notes/local.mk
include %D%/output/trace-profile/local.mk
