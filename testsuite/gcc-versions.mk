## The GCC releases that Debian lacks, and the tests that use them.

ETM2GCDA_GCC_VERSIONS ?= $(abs_top_builddir)/gcc-versions

.PHONY: gcc-versions check-gcc-versions
gcc-versions:
	$(srcdir)/%D%/install-gcc-versions.sh '$(ETM2GCDA_GCC_VERSIONS)'

## DejaGnu takes "NAME.exp=GLOB" for some of a folder's tests.
check-gcc-versions: gcc-versions
	flags=; \
	for folder in $(srcdir)/%D%/etm2gcda.*; do \
	  ls $$folder | grep -q gcc-versions || continue; \
	  flags="$$flags '`cd $$folder && echo *.exp`=*gcc-versions*'"; \
	done; \
	ETM2GCDA_GCC_VERSIONS=`cd '$(ETM2GCDA_GCC_VERSIONS)' && pwd` \
	  $(MAKE) $(AM_MAKEFLAGS) check RUNTESTFLAGS="$$flags"
