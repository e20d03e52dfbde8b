#!/bin/bash
# Each piece of trace is counted in the image that its process had at the time.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 600
build_work two 2 600
for name in one two; do
  must emu_trace a64 $name $name sync=256
done
must emu_trace a64 one one-id context-id=100
must emu_trace a64 one child context-id=200
must emu_trace a64 two two-id context-id=200
must emu_trace a64 one one-vm vmid=100 context-id=200
must emu_trace a64 two two-vm vmid=200 context-id=100
one=$(perf_maps one) two=$(perf_maps two)

# generate SETTING... < SCRIPT: write perf.data.
generate() { must perfgen perf.data regs=one.regs cpus=2 "$@"; }

both=$(lines 'exec one' "$one" 'task 200 200' 'exec two' "$two" 'task 100 100')
lines "$both" start 'trace one-id.etm' 'trace two-id.etm' 'stop 0' \
  | generate regs=one-id.regs
check_counts "a switch by context ID" 'one two' perf.data
check_counts "--process by name" two perf.data --process=two
check_equal "the others are not unmapped" 0 "$(stat_of .unmapped_atoms)"
check_counts "--process by number" one perf.data --process=100
check_counts "--image" two perf.data --image=two
check_exit "a filter that matches nothing" 1 'no process matches.*one, two' \
  etm2gcda perf.data --process=three
check "and no profile is written" test ! -e pmuprofile.gcda

# The context IDs would give the opposite answer.
sed 's/^TRCCONFIGR=.*/TRCCONFIGR=0x80c1/' one-vm.regs > el2.regs
lines "$both" start 'trace one-vm.etm' 'trace two-vm.etm' 'stop 0' \
  | generate regs=el2.regs
check_counts "a switch by VMID" 'one two' perf.data

lines "$both" 'strobe one.etm 500' 'task 200 200' 'strobe two.etm 500' \
  | generate
check_counts "by the AUX record's thread" 'one two' perf.data

lines "$both" start 'trace one.etm' 'switch 200 200' 'trace two.etm' 'stop 0' \
  > switch.txt
generate stamps < switch.txt
check_counts "by switch records and timestamps" 'one two' perf.data
generate < switch.txt
check_exit "without timestamps they are not guessed" 1 \
  'both one and two lay at 0x400000' etm2gcda perf.data

lines 'exec one' "$one" 'fork 200 200' "$two" 'cpu 1' 'task 200 200' \
  'strobe child.etm 500' | generate regs=child.regs
check_counts "a child keeps the maps of its fork" one perf.data

lines 'task 200 200' 'exec two' "$two" 'strobe two-id.etm 500' exit 'cpu 1' \
  'task 100 100' 'exec one' "$one" 'fork 200 200' 'task 200 200' \
  'strobe child.etm 500' | generate regs=child.regs
check_counts "a process ID is used again" 'one two' perf.data

lines 'task 7 7' 'exec one' "$one" 'strobe one-id.etm 500' \
  | generate regs=one-id.regs
check_counts "a container numbers its process otherwise" one perf.data

# The records of the change are on another CPU, and so later in the file.
for change in exec mmap; do
  replace=$(lines 'cpu 0' "$([ $change = mmap ] || echo exec two)" "$two" 'cpu 1')
  first=$(lines 'exec one' "$one" 'cpu 1' start 'trace one.etm')
  lines "$first" 'stop 0' "$replace" start 'trace two.etm' 'stop 0' | generate
  check_counts "$change between fragments" 'one two' perf.data
  lines "$first" 'stop 0' "$replace" 'trace two.etm' 'stop 0' | generate
  check_counts "$change after a fragment that no start follows" 'one two' \
    perf.data
  lines "$first" "$replace" 'trace two.etm' 'stop 0' > within.txt
  generate stamps version=2 < within.txt
  check_counts "$change within a fragment, by timestamps" 'one two' perf.data
  check_counts "$change likewise through OpenCSD" 'one two' perf.data \
    --engine=opencsd
  generate per-thread timeless < within.txt
  check_counts "$change within a fragment, by what fits" 'one two' perf.data
done

# The first of these has its addresses to itself, and its trace is not lost to
# the image that the rest of the fragment fits.
build_work far 1 600 -Wl,-Ttext=0x800000
must emu_trace a64 far far sync=256
lines 'exec far' "$(perf_maps far)" "$one" start 'trace far.etm' 'exec two' \
  "$two" 'trace two.etm' 'stop 0' | generate per-thread timeless
check_counts "code that only one period maps" 'far two' perf.data

# These differ only in a constant, so the trace fits both.
build_work twin 3 600
lines 'exec one' "$one" start 'trace one.etm' "${one/ one */} twin -" 'stop 0' \
  > twins.txt
generate per-thread timeless < twins.txt
check_exit "images that fit alike are not guessed" 1 \
  'both one and twin lay at 0x400000' etm2gcda perf.data

lines 'comm simpleperf' "${one/ one */} twin -" start 'exec one' "$one" \
  'trace one.etm' 'stop 0' | generate on-exec
check_counts "the tool's own maps end where the recording starts" one perf.data
