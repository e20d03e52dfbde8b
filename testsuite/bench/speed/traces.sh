#!/bin/bash
# Make the benchmarks' traces, and describe them.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

table Traces Workload 'Trace, MB' 'Instructions, millions' \
  'Distinct instructions' 'Debug information, MB'
for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  row "$workload" "$(calc 0 "$(megabytes "$TRACE.etm")")" \
    "$(calc 0 "$(emu_total "$TRACE.counts") / 1e6")" "$(grep -vc '^#' "$TRACE.counts")" \
    "$(calc 1 "$(debug_megabytes "$BENCH_CACHE/$workload")")"
done
