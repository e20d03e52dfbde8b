#!/bin/bash
# The flags and the padding of AUX records, as Linux's TRBE and SPE drivers
# write them.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 100
must emu_trace a64 one one
begin=$(lines 'exec one' && perf_maps one)
truncated=1 collision=8

# slice PADDING FLAGS: print a run that follows so many Ignore packets.
slice() {
  lines start
  [ "$1" = 0 ] || echo "hex $(printf '70%.0s' $(seq "$1"))"
  lines 'trace one.etm' "stop $2"
}

# generate SETTING... < SCRIPT: write perf.data.
generate() { must perfgen perf.data regs=one.regs ete raw version=2 "$@"; }

# One erratum has the driver skip 256 bytes, and another align to a page.
for padding in 1 63 256 4351; do
  lines "$begin" "$(slice "$padding" 0)" "$(slice "$padding" 0)" | generate
  for engine in auto opencsd; do
    check_counts "$engine: $padding bytes of padding lose nothing" 'one one' \
      perf.data --max-loss=0 "--engine=$engine"
  done
done
lines "$begin" "$(slice 256 0)" round "$(slice 64 0)" | generate pipe data-first
check_counts "padding in a pipe" 'one one' perf.data --max-loss=0

lines "$begin" start "hex 7070f7f7" 'trace one.etm' 'stop 0' | generate
check_exit "atoms before the first sync are a loss" 1 'max-loss' \
  etm2gcda perf.data --max-loss=0

lines "$begin" "$(slice 0 $collision)" "$(slice 256 $collision)" \
  "$(slice 0 $((collision | truncated)))" "$(slice 0 0)" | generate
check_counts "the trace around wraps" 'one one one one' perf.data
check_equal "each wrap is one gap" 3 "$(stat_of .gaps)"
check_exit "which --max-loss=0 refuses" 1 '3 gaps' etm2gcda perf.data --max-loss=0

lines "$begin" start 'samples 50 0x400180 64' "stop $collision" \
  | must perfgen spe.data spe=1 > list.txt
check_exit "a collision of SPE gets a note" 0 'SPE dropped samples during 1 AUX' \
  etm2gcda spe.data --max-loss=0 --stats=stats.json
check_equal "and is no gap" 0 "$(stat_of .gaps)"
