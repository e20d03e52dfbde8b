check_PROGRAMS += testsuite/bin/source-dump
testsuite_bin_source_dump_SOURCES = %D%/source-dump.c
testsuite_bin_source_dump_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)
