#!/bin/bash
# A kernel's trace is followed through its file, by the tables of the places
# that it patches.  The program is emulated as a process, with the same tables.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64
need jq

must emu_build a64 vmlinux -nostdlib "$HERE/programs/kernel.S"
must emu_build a64 booted -nostdlib -DBOOTED "$HERE/programs/kernel.S"

# check_run NAME RUN OPTION...: vmlinux gives the true counts of RUN.
check_run() {
  rm -f counts.txt
  etm2gcda -q --elf=vmlinux --max-loss=0 "$2.etm" --counts=counts.txt "${@:3}"
  sed -i '/^#/d' "$2.counts" counts.txt
  check_same "$1" "$2.counts" counts.txt
}

must emu_trace a64 booted patched
check_run "every kind of patch is found" patched
must emu_trace a64 vmlinux plain
check_run "an unpatched kernel is left alone" plain
must emu_trace a64 booted long timestamp-period=1 cycle-counts
check "the long trace takes several jobs" test "$(stat -c %s long.etm)" -gt 600000
check_run "a patch that shows late, on one thread" long -j1
check_run "and on three" long -j3

must aarch64-linux-gnu-objcopy -R .altinstructions vmlinux untabled 2> /dev/null
check_exit "without its table, the kernel is named" 1 'untabled does not match' \
  etm2gcda --elf=untabled patched.etm

must wrap-trace bare holes=3 patched.etm > holes.etm
must etm2gcda -q --elf=vmlinux holes.etm --counts=holes.txt 2> /dev/null
read -r never _ kept < <(emu_compare patched.counts holes.txt)
check_equal "holes are not taken for patches" 0 "$never"
check "and most of the trace is kept" test "${kept%.*}" -ge 80
