#!/bin/bash
# The GDB script captures from the MTB of a simulated Cortex-M33.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gdb/gdb.bash
. "$HERE/gdb.bash"

emu_need cortex-m33
must emu_build cortex-m33 app -O2 -g "$PROGRAM"
must emu_trace cortex-m33 app run protocol=mtb -- 3
check "the run does not fit the ring" test "$(wc -c < run.etm)" -gt 6000
start='etm2gcda start --ring 0x20004400:1024'

debug 'm33 run stops=2' "$start" 'etm2gcda run' 'etm2gcda run' 'etm2gcda save capture'
check_whole "halting at the watermark, past a breakpoint" run

# GDB's "@" makes an array, as the firmware's own would be.
debug 'm33 run hold-last=1' "etm2gcda start --ring '*(char *) 0x20004800@2048'" \
  'etm2gcda run' 'etm2gcda save capture'
must etm2gcda -q --elf=app capture --counts=counts.txt
check_equal "the code up to the halt is counted" $(($(emu_total run.counts) - 1)) \
  "$(emu_total counts.txt)"

debug 'm33 run' "$start" continue 'etm2gcda save capture'
check_partial "a plain continue" run
tail -c 1024 run.etm > last.mtb
must etm2gcda -q --elf=app --input-format=mtb last.mtb --counts=last.counts
check_counts "it has the last records" last.counts

debug 'm33 run' 'etm2gcda start' 'etm2gcda start --ring 0x20004100:1024' \
  'etm2gcda start --ring 0x20000000:1024'
check_says "no RAM is taken unasked" 'give the MTB some RAM with --ring'
check_says "a ring that is not aligned" 'aligned to that size'
check_says "a ring outside the MTB's RAM" 'only to the 16384 bytes at 0x20004000'

debug 'm33 run' 'set mem inaccessible-by-default off' 'etm2gcda find' \
  "$(poke 0xe0043fb0 $UNLOCK)" "$(poke 0xe0043004 0x80000006)"
check_refuses "the model refuses a start before the set-up" 'before POSITION and FLOW'
