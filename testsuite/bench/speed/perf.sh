#!/bin/bash
# The speed of perf.data, beside that of the bare stream, and beside what
# AutoFDO users run today.  That takes minutes for each workload.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
need perf linux-perf

table perf.data Workload 'Bare, MB/s' 'Fragments of 4 KiB' 'Of 1 MiB' \
  'etm2gcda -j1, seconds' 'perf inject, seconds' 'Times as fast'
for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  convert -j1 "$TRACE.etm"
  bare_wall=$WALL
  cells=("$workload" "$(speed "$TRACE.etm")")
  for fragment_size in 4K 1M; do
    perf_wrap "$TRACE" perf.data $fragment_size
    convert -j1 perf.data
    verify 1
    cells+=("$(calc 0 "100 * $bare_wall / $WALL")%")
  done
  our_wall=$WALL
  BENCH_RUNS=1 measure perf --buildid-dir "$WORK/build-ids" inject \
    --itrace=i100000il -i perf.data -o out/injected.data
  row "${cells[@]}" "$(calc 2 "$our_wall")" \
    "$(calc 1 "$WALL")" "$(calc 0 "$WALL / $our_wall")"
done
