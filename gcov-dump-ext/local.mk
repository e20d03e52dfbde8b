# All but main, for the tests and the fuzzer too.
noinst_LIBRARIES += libgcov-dump.a
libgcov_dump_a_SOURCES = \
  %D%/afdo-json.c %D%/afdo-listing.c \
  %D%/annotate.c %D%/annotate.h \
  %D%/binaries.c %D%/binaries.h \
  %D%/dump.h %D%/dump-file.c %D%/dump-file.h \
  %D%/escape.c %D%/escape.h \
  %D%/json-writer.c %D%/json-writer.h \
  %D%/line-counts.c %D%/line-counts.h \
  %D%/listing.c %D%/listing.h \
  %D%/rankings.c %D%/rankings.h \
  %D%/sources.c %D%/sources.h \
  %D%/top-functions.c %D%/top-functions.h \
  %D%/trace-json.c %D%/trace-listing.c \
  %D%/unit-json.c %D%/unit-listing.c %D%/unit-walk.c %D%/unit-walk.h

bin_PROGRAMS += bin/gcov-dump-ext
bin_gcov_dump_ext_SOURCES = %D%/main.c
bin_gcov_dump_ext_LDADD = libgcov-dump.a libetm2gcda.a libgcov-io.a \
  $(ETM2GCDA_LIBS)
