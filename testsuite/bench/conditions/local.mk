## --conditions against GCC's own instrumentation; see doc/evidence.md.
## For options, run with BENCH_FLAGS=--help.

.PHONY: bench-conditions
bench-conditions: test-tools gcc-versions
	BUILD_DIR=. ETM2GCDA_GCC_VERSIONS='$(ETM2GCDA_GCC_VERSIONS)' \
	  PYTHONPATH=$(srcdir)/%D%/../fdo \
	  python3 -B $(srcdir)/%D%/conditions.py $(BENCH_FLAGS)
