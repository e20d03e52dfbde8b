bin_PROGRAMS += bin/etm2gcda
bin_etm2gcda_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)
bin_etm2gcda_SOURCES = \
  %D%/console.c %D%/console.h \
  %D%/given.c %D%/given.h \
  %D%/help.c %D%/help.h \
  %D%/inputs.c %D%/inputs.h \
  %D%/main.c \
  %D%/options.c %D%/options.h \
  %D%/summary.c %D%/summary.h
