## Coverage from trace against an instrumented build; see doc/coverage.md.
## For options, run with BENCH_FLAGS=--help.

.PHONY: bench-coverage
bench-coverage: test-tools
	python3 -B $(srcdir)/%D%/bench.py --build-dir=. $(BENCH_FLAGS)
