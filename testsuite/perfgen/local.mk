check_PROGRAMS += testsuite/bin/perfgen
testsuite_bin_perfgen_SOURCES = %D%/file.c %D%/main.c %D%/perfgen.h \
  %D%/records.c %D%/replay.c %D%/samples.c %D%/trace.c
testsuite_bin_perfgen_LDADD = testsuite/libemulator.a $(ZSTD_LIBS)
