## Speed, memory and damage; see doc/evidence.md.  To run only some parts:
## make bench BENCH_PARTS='threads frames'

BENCH_PARTS = traces protocols threads frames perf samples length merge debug-info \
  damage opencsd report
.PHONY: bench
bench: test-tools
	@for part in $(BENCH_PARTS); do \
	  BUILD_DIR=. bash $(srcdir)/%D%/$$part.sh || exit; \
	done
