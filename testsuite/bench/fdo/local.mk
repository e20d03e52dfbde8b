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

.PHONY: gate-fdo
gate-fdo: test-tools
	BUILD_DIR=. python3 -B $(srcdir)/%D%/run.py --columns=afdo \
	  --figures=fdo.figures gate
	python3 -B $(srcdir)/%D%/../gate.py $(srcdir)/%D%/floors fdo.figures
CLEANFILES += fdo.figures
