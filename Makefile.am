## Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -I$(top_srcdir) $(LIBELF_CFLAGS) $(LIBDWARF_CFLAGS) \
  $(JANSSON_CFLAGS) $(ZSTD_CFLAGS) $(LIBMD_CFLAGS) \
  $(LZMA_CFLAGS) $(ZLIB_CFLAGS) $(CAPSTONE_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARN_CFLAGS)
ARFLAGS = cr

# What a program needs beside each of our two libraries.
GCOV_IO_LIBS = $(JANSSON_LIBS) $(IBERTY_LIBS) $(ZSTD_LIBS) $(LZMA_LIBS) $(ZLIB_LIBS)
ETM2GCDA_LIBS = $(OPENCSD_LIBS) $(LIBDWARF_LIBS) $(LIBELF_LIBS) \
  $(CAPSTONE_LIBS) $(LIBMD_LIBS) $(GCOV_IO_LIBS) -lm

noinst_LIBRARIES = libetm2gcda.a libgcov-io.a
libetm2gcda_a_SOURCES =
libgcov_io_a_SOURCES =
bin_PROGRAMS =
check_PROGRAMS =
check_DATA =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .clang-format .clang-tidy debian/changelog debian/control \
  debian/copyright debian/etm2gcda.lintian-overrides debian/rules debian/source/format

# Tests are found by a glob, so their folder is distributed whole.  EXTRA_DIST
# would add what the build has put in a folder of the same name.
dist-hook:
	(cd $(srcdir) && tar -cf - --exclude='*.[oa]' --exclude=.deps \
	  --exclude=.dirstamp --exclude=__pycache__ --exclude=testsuite/bin \
	  --exclude=testsuite/scratch --exclude=testsuite/cache \
	  --exclude=testsuite/build.env --exclude=testsuite/site-extra.exp \
	  doc testsuite) \
	  | (cd $(distdir) && chmod -R u+w doc testsuite && tar -xf - \
	     && chmod -R u+w doc testsuite)

include gcov-io/support/local.mk
include gcov-io/local.mk
include gcov-dump-ext/local.mk
include etm2gcda/local.mk
include testsuite/local.mk
include gdb/local.mk
include doc/local.mk
include build-aux/local.mk
