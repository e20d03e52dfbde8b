#!/bin/bash
# What 100 unannounced holes in 5 MB of trace do to the counts, beside what
# they do to those of OpenCSD alone.  Figures are means over several seeds.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

BENCH_BYTES=5000000
SEEDS=(1 2 3 4 5)

# cell FILE: sum up the lines that emu_compare wrote there.
cell() {
  awk '{ never += $1; excess += $2; kept += $3 }
    END { printf "%.1f / %.1f / %.1f%%", never / NR, excess / NR, kept / NR }' \
    "$1"
}

table 'Damage (marked falsely / counted too often / kept)' Workload \
  'OpenCSD alone' 'Fast engine' 'OpenCSD engine'
for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  rm -f ./*.figures
  for seed in "${SEEDS[@]}"; do
    wrap-trace bare holes=100 "seed=$seed" "$TRACE.etm" > holes.etm
    emu_opencsd "${workload#*-}" "$TRACE" holes.etm > alone.txt
    for engine in auto opencsd; do
      EMU_INPUT=holes.etm emu_decode "$TRACE" -q --engine=$engine \
        --counts=$engine.txt 2> errors.txt || die "$(< errors.txt)"
    done
    for decoder in alone auto opencsd; do
      emu_compare "$TRACE.counts" $decoder.txt >> $decoder.figures
    done
  done
  row "$workload" "$(cell alone.figures)" "$(cell auto.figures)" \
    "$(cell opencsd.figures)"
done
