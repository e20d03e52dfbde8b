## What a trace's profile wins, against an instrumented build; see
## doc/autofdo.md.  BENCH_FLAGS may name some of the programs.

.PHONY: bench-fdo
bench-fdo: test-tools
	BUILD_DIR=. bash $(srcdir)/%D%/run.sh $(BENCH_FLAGS)
