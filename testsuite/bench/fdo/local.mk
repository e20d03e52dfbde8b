## What a trace's profile wins, against an instrumented build; see
## doc/autofdo.md.  BENCH_FLAGS may name some of the programs.

.PHONY: bench-fdo
bench-fdo: test-tools
	BUILD_DIR=. bash $(srcdir)/%D%/run.sh $(BENCH_FLAGS)

.PHONY: gate-fdo
gate-fdo: test-tools
	rm -f fdo.figures
	BUILD_DIR=. FDO_COLUMNS='plain ours' FDO_FIGURES='$(abs_builddir)/fdo.figures' \
	  bash $(srcdir)/%D%/run.sh
	python3 -B $(srcdir)/%D%/../gate.py $(srcdir)/%D%/floors fdo.figures
CLEANFILES += fdo.figures
