#!/bin/bash
# What 100 unannounced holes in 5 MB of trace do to the counts, beside what
# they do to those of OpenCSD alone.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

BENCH_BYTES=5000000

# cells COUNTS
cells() {
  local never excess kept
  read -r never excess kept < <(emu_compare "$TRACE.counts" "$1")
  echo "$never | $excess | $kept%"
}

table Damage Workload Decoder 'Marked but never ran' 'Counted too often' \
  'Run kept'
for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  wrap-trace bare holes=100 "$TRACE.etm" > holes.etm
  emu_opencsd "${workload#*-}" "$TRACE" holes.etm > alone.txt
  row "$workload" 'OpenCSD alone' "$(cells alone.txt)"
  for engine in auto opencsd; do
    EMU_INPUT=holes.etm emu_decode "$TRACE" -q --engine=$engine \
      --counts=counts.txt 2> errors.txt || die "$(< errors.txt)"
    row '' "\`--engine=$engine\`" "$(cells counts.txt)"
  done
done
