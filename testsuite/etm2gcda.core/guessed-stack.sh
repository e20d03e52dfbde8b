#!/bin/bash
# The return stack is guessed to be on when it is, however late that shows, and
# never because it would explain a hole away.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64
must emu_build a64 late "$HERE/programs/late-calls.S"
must emu_trace a64 late late return-stack start-at=main
check "the first return comes after the first job" \
  test "$(stat -c %s late.etm)" -gt $((512 << 10))
for threads in 1 3; do
  must etm2gcda -q -j $threads --elf=late late.etm --counts=counts.txt
  check_same "a late first return, -j $threads" late.counts counts.txt
done

# Here the address of one return is lost.  It is the one-byte packet 0x90.
must emu_trace a64 late run start=4400000 sync=1000
hole=$(od -An -v -tx1 -w1 run.etm \
  | awk '$1 == 90 && last ~ /^[c-f]/ && ++n == 20 { print NR } { last = $1 }')
{
  head -c $((hole - 1)) run.etm
  tail -c +$((hole + 1)) run.etm
} > hole.etm
# OpenCSD's settings are tried on the start of a stream only.
tail -c 5000 hole.etm > end.etm
for engine in auto opencsd; do
  check_exit "a hole is found, engine $engine" 0 '1 of .* contradict' \
    etm2gcda --elf=late end.etm --engine=$engine
done
