## Coverage from trace against an instrumented build; see doc/coverage.md.
## For options, run with BENCH_FLAGS=--help.

.PHONY: bench-coverage
bench-coverage: test-tools
	python3 -B $(srcdir)/%D%/bench.py --build-dir=. $(BENCH_FLAGS)

.PHONY: gate-coverage
gate-coverage: test-tools
	rm -f coverage.figures
	python3 -B $(srcdir)/%D%/bench.py --build-dir=. --figures=coverage.figures \
	  $(BENCH_FLAGS)
	python3 -B $(srcdir)/%D%/../gate.py $(srcdir)/%D%/floors coverage.figures
CLEANFILES += coverage.figures
