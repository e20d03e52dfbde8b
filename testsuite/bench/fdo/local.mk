## What a trace's profile wins, against an instrumented build; see
## doc/evidence.md.  BENCH_FLAGS are the arguments of run.py.

## QEMU loads the plugin, so it is built without the user's CFLAGS, which may
## ask for a sanitizer.
check_DATA += testsuite/bin/cost-plugin.so
CLEANFILES += testsuite/bin/cost-plugin.so
testsuite/bin/cost-plugin.so: %D%/cost-plugin.c testsuite/emulator/qemu-api.h config.h
	$(AM_V_CCLD)$(MKDIR_P) $(@D) \
	  && $(CC) -I. $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) -O2 -g \
	  -fno-sanitize=all -fPIC -fvisibility=hidden -shared -o $@ \
	  $(srcdir)/%D%/cost-plugin.c

.PHONY: bench-fdo
bench-fdo: test-tools
	BUILD_DIR=. python3 -B $(srcdir)/%D%/run.py $(BENCH_FLAGS)

## Of the gate's programs, only libyaml overflows the cache.
FDO_GATE = BUILD_DIR=. python3 -B $(srcdir)/%D%/run.py --figures=fdo.figures
.PHONY: gate-fdo
gate-fdo: test-tools
	rm -f fdo.figures
	$(FDO_GATE) --columns=afdo,profile-use,bolt gate
	$(FDO_GATE) --columns=order libyaml
	$(FDO_GATE) --columns=llvm --compiler=clang-19 gsm
	python3 -B $(srcdir)/%D%/../gate.py $(srcdir)/%D%/floors fdo.figures
CLEANFILES += fdo.figures
