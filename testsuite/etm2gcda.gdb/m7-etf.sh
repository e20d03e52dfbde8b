#!/bin/bash
# The GDB script captures from a simulated Cortex-M7: to its ETF, and through
# that to its trace port.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gdb/gdb.bash
. "$HERE/gdb.bash"

emu_need cortex-m7
must emu_build cortex-m7 app -O2 -g "$PROGRAM"
must emu_trace cortex-m7 app run speculation sync=1024 -- 40
check "the run does not fit the ETF" test "$(wc -c < run.etm)" -gt 6000
start='etm2gcda start --rom 0x5c000000'

debug 'm7 run stops=2' 'etm2gcda start' "$start --full-input 0x5c011000:2" \
  'etm2gcda run' 'etm2gcda run' 'etm2gcda save capture'
check_says "the vendor's table must be given" 'no ETB or ETF was found.*--rom'
check_whole "halting on a full ETF, past a breakpoint" run

debug 'm7 run' 'etm2gcda start --sink 0x5c014000 --funnel 0x5c013000:2' continue \
  'etm2gcda save capture'
check_partial "a ring, given by its address" run

must emu_trace cortex-m7 app short speculation limit=1500 -- 20
debug 'm7 short' "$start" continue 'etm2gcda save capture'
check_whole "a run that fits the ring" short

debug 'm7 run' "$start --to port --width 2" continue 'etm2gcda save capture' \
  'etm2gcda save capture --data pins.bin'
check_says "the probe's file is asked for" 'give its file with --data'
check_equal "the port: two pins, with frames" '0x2 0x0 0x0 0x102' "$(< tpiu.txt)"
check_counts "the port: the counts are true" run.counts

debug 'm7 run' 'set mem inaccessible-by-default off' "$start" \
  "$(poke 0xe0041010 9)" "$(poke 0x5c014028 1)" 'print *(unsigned *) 0x5c014010' \
  "$(poke 0x5c014020 0)" "$(poke 0xe0041004 1)" "$(poke 0xe0041034 8)"
for rule in 'Etm4: a write while it is tracing' 'Etf: a write while it is enabled' \
  'a read of a ring that is running' "a start before the sink's" 'reserved offset 0x34'; do
  check_refuses "the model refuses: $rule" "$rule"
done
