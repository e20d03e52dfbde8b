#!/bin/bash
# AUX data that is cut, lost, overwritten, or of many CPUs.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 600
must emu_trace a64 one one sync=256 return-stack
begin=$(lines 'exec one' && perf_maps one)

# generate SETTING... < SCRIPT: write perf.data.
generate() { must perfgen perf.data regs=one.regs "$@"; }

# Were the decoder not restarted, the address would swallow a sync sequence.
lines "$begin" start 'trace one.etm' 'hex 049d01' 'stop 1' start 'stop 0' \
  start 'trace one.etm' 'stop 0' > cut.txt
for form in framed raw; do
  generate "raw=$([ $form = raw ] && echo on || echo off)" < cut.txt
  check_counts "$form: a record ends in mid-packet" 'one one' perf.data
  check_equal "$form: its truncation is a gap" 1 "$(stat_of .gaps)"
done

lines "$begin" 'strobe one.etm 1M' drop > lost.txt
generate < lost.txt
check_exit "no AUX data" 1 'no AUX data' etm2gcda perf.data
lines 'strobe one.etm 1M' | cat lost.txt - | generate
check_counts "an AUX record without data" one perf.data
check "is reported" grep -q 'data of 1 AUX records is not in' stderr.txt

lines "$begin" 'strobe one.etm 1M' round 'strobe one.etm 1M' round \
  | generate snapshot=64K
check_counts "snapshots that overlap count once" 'one one' perf.data

# The buffer keeps the end of the stream, from the middle of a segment.
lines "$begin" 'strobe one.etm 1M' | generate snapshot=1000 raw
tail -c 1000 one.etm > tail.etm
EMU_INPUT=tail.etm must emu_decode one -q --counts=tail.counts
check_counts "a snapshot that has wrapped" tail perf.data

# Only the odd CPUs have the return stack on.  The tool's IDs end at CPU 47.
{
  lines "$begin"
  for cpu in 1 47 49 127 129 199; do lines "cpu $cpu" 'strobe one.etm 1M'; done
} | generate version=2 hw-ids cpus=200 sink-size=80 odd
check_counts "200 CPUs, each with its registers" 'one one one one one one' \
  perf.data
check_equal "and with the kernel's IDs" "79 33 31 33 31 41" \
  "$(stat_of '.streams | sort_by(.name[4:] | tonumber) | map(.trace_id)
    | join(" ")')"
check_counts "--trace-id" 'one one' perf.data --trace-id=33
check_exit "a wrong --trace-id" 1 'IDs present are 0x1f, 0x21, 0x29, 0x4f' \
  etm2gcda perf.data --trace-id=5

lines "$begin" 'strobe one.etm 1M' | generate odd
check_counts "--reg overrides the file" one perf.data \
  "--reg=$(grep TRCCONFIGR one.regs)"

lines "$begin" 'strobe one.etm 1M' round 'strobe one.etm 1M' | generate pipe
size=$(($(wc -c < perf.data) - $(wc -c < one.etm) * 16 / 15 - 100))
head -c "$size" perf.data > short.data
check_counts "a cut file keeps what came before" one short.data
check "and says so" grep -q 'the file is cut' stderr.txt
