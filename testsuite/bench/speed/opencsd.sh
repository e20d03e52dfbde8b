#!/bin/bash
# The processor time of the OpenCSD engine, as a multiple of OpenCSD's own.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

table "The OpenCSD engine" Trace 'OpenCSD alone, MB/s' 'Times as long'
for workload in "${WORKLOADS[@]}" 'image-cortex-m4 protocol=etmv3' \
  'javascript-thumb protocol=ptm'; do
  # shellcheck disable=SC2086 # It is a workload and its options.
  trace $workload
  yardstick
  BENCH_RUNS=$((BENCH_RUNS > 1 ? 2 : 1)) convert_to_profile -j1 \
    --engine=opencsd prefix.etm
  ratio=$(calc 2 "$CPU * $YARDSTICK / $(megabytes prefix.etm)")
  # The truth is that of the whole trace, so the fast engine stands in for it.
  mv out/counts.txt opencsd.txt
  BENCH_RUNS=1 convert_to_profile prefix.etm
  cmp -s opencsd.txt out/counts.txt || die "the engines differ on $workload"
  row "$workload" "$(calc 1 "$YARDSTICK")" "$ratio"
done
