#!/bin/bash
# A PIE and its shared libraries are counted by link address, and firmware for
# each Cortex-M needs no option.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 thumb cortex-m0

for target in a64 thumb; do
  must emu_build $target pie -O2 -g -fPIE -pie "$HERE/programs/mixed.c"
  must emu_trace $target pie run return-stack -- 40 > /dev/null
  check_equal "$target: three images ran" 3 "$(grep -c '^#' run.counts)"
  for engine in auto opencsd; do
    must emu_decode run -q --engine=$engine --counts=counts.txt
    check_same "$target: a PIE, engine $engine" run.counts counts.txt
  done
done

# The compiler uses the loop instructions of Armv8.1-M for the last.
for target in cortex-m0 cortex-m7 cortex-m33 cortex-m55; do
  must emu_build $target app -O2 -g "$HERE/programs/mixed.c"
  must emu_trace $target app run -- 40 chain
  must etm2gcda -q --elf=app run.etm --counts=counts.txt
  check_same "$target" run.counts counts.txt
done
check "the Cortex-M55 has a loop instruction" \
  grep -Eq '\sle\s+lr' <(arm-none-eabi-objdump -d app)
