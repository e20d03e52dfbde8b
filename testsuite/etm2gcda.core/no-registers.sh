#!/bin/bash
# A bare stream needs no --reg, however its trace unit was set up.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 cortex-m4
for target in cortex-m4 a64; do
  ids='context-id=77 vmid=3'
  [ $target = a64 ] || ids=
  must emu_build $target app -O2 "$TOP_SRCDIR/testsuite/etm2gcda.decode/programs/mixed.c"
  for options in return-stack 'cycle-counts timestamps' "$ids return-stack untidy"; do
    # shellcheck disable=SC2086 # It is a list of words.
    must emu_trace $target app run limit=40K $options -- 1000000 > /dev/null
    must etm2gcda -q --elf=app run.etm --counts=counts.txt
    check_same "$target $options" run.counts counts.txt
  done
done
check_exit "a stated register is not overruled" 1 'does not match' \
  etm2gcda --elf=app run.etm --reg=TRCCONFIGR=1
check_exit "--no-retract counts all the same" 0 'instructions in' \
  etm2gcda --elf=app run.etm --reg=TRCCONFIGR=1 --no-retract
