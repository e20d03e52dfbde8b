#!/bin/bash
# Time and memory as a trace grows: one ten times as long, and 5 GiB through a
# pipe.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

PIPE_BYTES=$((5 << 30))

report() {
  row "$1" "$(calc 0 "$2 / 1e6")" "$(calc 1 "$WALL")" "$PEAK"
}

# Each copy begins with a Trace On, so they follow one another as runs would.
feed_copies() {
  local i
  for ((i = 0; i < copies; i++)); do cat "$TRACE.etm"; done
}

table "Length (${WORKLOADS[0]}, -j2)" Input 'Trace, MB' Seconds 'Peak, MB'
for bytes in "$BENCH_BYTES" $((10 * BENCH_BYTES)); do
  BENCH_BYTES=$bytes trace "${WORKLOADS[0]}"
  BENCH_RUNS=2 convert -j2 "$TRACE.etm"
  verify 1
  report 'One run, from a file' "$bytes"
done

trace "${WORKLOADS[0]}"
copies=$((PIPE_BYTES / BENCH_BYTES + 1))
FEED=feed_copies BENCH_RUNS=1 convert -j2 -
verify $copies
report "$copies copies of the first, through a pipe" $((copies * BENCH_BYTES))
