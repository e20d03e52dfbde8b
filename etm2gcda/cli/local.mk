bin_PROGRAMS += bin/etm2gcda
bin_etm2gcda_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)
bin_etm2gcda_SOURCES = \
  %D%/console.c %D%/console.h \
  %D%/gcov-lookup.c %D%/gcov-lookup.h \
  %D%/main.c \
  %D%/option-table.c %D%/option-table.h \
  %D%/options.c %D%/options.h \
  %D%/signals.c %D%/signals.h \
  %D%/summary.c %D%/summary.h
