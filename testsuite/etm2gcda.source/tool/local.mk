check_PROGRAMS += testsuite/bin/source-dump
testsuite_bin_source_dump_SOURCES = %D%/source-dump.c
testsuite_bin_source_dump_LDADD = libetm2gcda.a libgcov-io.a $(ETM2GCDA_LIBS)

## Build again in a subfolder, against conda-forge's libdwarf 2.x, and run the
## suite there.  RUNTESTFLAGS can choose some of the tests.
ETM2GCDA_LIBDWARF ?= $(abs_top_builddir)/libdwarf2/prefix

.PHONY: check-libdwarf2
check-libdwarf2:
	test -f '$(ETM2GCDA_LIBDWARF)/include/libdwarf.h' \
	  || micromamba create -q -y -p '$(ETM2GCDA_LIBDWARF)' -c conda-forge \
	       'libdwarf-dev>=2'
	prefix=`cd '$(ETM2GCDA_LIBDWARF)' && pwd` \
	  && $(MKDIR_P) libdwarf2/build && cd libdwarf2/build \
	  && '$(abs_top_srcdir)/configure' -q CC='$(CC)' CFLAGS='$(CFLAGS)' \
	       LIBDWARF_CFLAGS="-I$$prefix/include" \
	       LIBDWARF_LIBS="$$prefix/lib/libdwarf.so -Wl,-rpath,$$prefix/lib"
	$(MAKE) $(AM_MAKEFLAGS) -C libdwarf2/build check
