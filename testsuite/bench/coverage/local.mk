## Coverage from trace against an instrumented build; see doc/evidence.md.
## For options, run with BENCH_FLAGS=--help.

COVERAGE_BENCH = python3 -B $(srcdir)/%D%/bench.py --build-dir=. $(BENCH_FLAGS)

.PHONY: bench-coverage
bench-coverage: test-tools
	$(COVERAGE_BENCH)

## The gate takes the programs that build quickly, and each route on one target.
COVERAGE_GATE = $(COVERAGE_BENCH) --figures=coverage.figures
COVERAGE_HELD_OUT = lzma regex xcrypt rapidjson rapidxml

.PHONY: gate-coverage
gate-coverage: test-tools
	rm -f coverage.figures
	$(COVERAGE_GATE) -t cortex-m4 -r Os -p $(COVERAGE_HELD_OUT) stb-text tasks
	$(COVERAGE_GATE) -t cortex-m4 -r gc lto -p xcrypt rapidxml
	$(COVERAGE_GATE) -t cortex-m4 -r etmv3 clang-Os -p lzma tasks
	$(COVERAGE_GATE) -t a64 -r O2 -p $(COVERAGE_HELD_OUT) stb-text
	$(COVERAGE_GATE) -t a64 -r O0 notes -p stb-text rapidxml
	python3 -B $(srcdir)/%D%/../gate.py $(srcdir)/%D%/floors coverage.figures
CLEANFILES += coverage.figures
