#!/bin/bash
# Code that left its file: text that was moved to huge pages, and files that
# were deleted or replaced while they ran.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 100
build_work two 2 100
must emu_trace a64 one one
must emu_trace a64 two two
file='mmap 0x400000 0x401000 0'
huge='mmap 0x400000 0x600000 0'

# record SETTING LINE...: write perf.data, in which "one" runs after the lines.
record() {
  lines 'exec one' "${@:2}" 'strobe one.etm 1M' \
    | must perfgen perf.data regs=one.regs "$1"
}

for memory in //anon /anon_hugepage /dev/zero; do
  record cpus=1 "$file one -" "$huge $memory -"
  check_counts "text moved to $memory" one perf.data
done
check "with a note" grep -q 'moved to huge pages' stderr.txt
record cpus=1 "$file one -" 'strobe one.etm 1M' round "$huge //anon -"
check_counts "text moved in mid-run" 'one one' perf.data
record cpus=1 "$huge //anon -"
check_counts "text moved before the recording" one perf.data --elf=one
check_counts "and given an address" one perf.data --elf=one@0
check_exit "is not guessed without its file" 1 'nothing was counted' \
  etm2gcda perf.data

# The path leads to another build now.
mkdir bin && cp two bin/one
record cpus=1 'inode 5' "$file bin/one -" 'task 200 200' 'exec one' 'inode 6' \
  "$file bin/one -" 'strobe two.etm 1M' 'task 100 100'
must etm2gcda perf.data --stats=stats.json 2> stderr.txt
check_equal "only the newer of two files of one name is counted in it" \
  "$(total two.counts)" "$(stat_of .instructions)"
check "and the older is reported" grep -q 'deleted or replaced' stderr.txt
record mmap-ids "$file bin/one $(build_id one)"
check_counts "a build ID finds the older file" one perf.data --elf=one
