DEJATOOL = etm2gcda
EXTRA_DEJAGNU_SITE_CONFIG = testsuite/site-extra.exp
CLEANFILES += %D%/build.env %D%/site-extra.exp
check_DATA += %D%/build.env

# What lib/test.sh needs to know of this build.
%D%/build.env: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf "%s='%s'\n" \
	  TOP_SRCDIR '$(abs_top_srcdir)' \
	  HOST_CC '$(CC)' \
	  HOST_CFLAGS '$(DEFS) -I$(abs_top_builddir) -I$(abs_top_srcdir) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS)' \
	  HOST_LIBS '$(LDFLAGS) $(abs_top_builddir)/testsuite/libemulator.a $(abs_top_builddir)/libetm2gcda.a $(abs_top_builddir)/libgcov-io.a $(ETM2GCDA_LIBS) $(LIBS)' \
	  > $@

%D%/site-extra.exp: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) \
	  && echo 'set env(BUILD_DIR) {$(abs_top_builddir)}' > $@

# All that the tests need, without running them.
.PHONY: test-tools
test-tools: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_LIBRARIES) $(check_PROGRAMS) $(check_DATA)

clean-local:
	rm -rf %D%/scratch %D%/cache

include %D%/gcc-versions.mk
include %D%/emulator/local.mk
include %D%/perfgen/local.mk
include %D%/bench/local.mk
include %D%/fuzz/local.mk
include %D%/etm2gcda.source/tool/local.mk
