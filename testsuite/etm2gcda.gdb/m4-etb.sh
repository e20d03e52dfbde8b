#!/bin/bash
# The GDB script captures from a simulated Cortex-M4: to its ETB, and to SWO.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gdb/gdb.bash
. "$HERE/gdb.bash"

emu_need cortex-m4
must emu_build cortex-m4 app -O2 -g "$PROGRAM"
must emu_trace cortex-m4 app run protocol=etmv3 sync=1024 -- 20
check "the run does not fit the ETB" test "$(wc -c < run.etm)" -gt 6000

debug 'm4 run' 'etm2gcda find' 'etm2gcda start --full-input 0xe0047000:2' \
  'etm2gcda run' 'etm2gcda save capture' 'etm2gcda save capture'
check_equal "the components, without a vendor's look-alike" \
  'ITM DWT TPIU ETMv3 CTI ETB funnel CTI' "$(sed -n 's/^  \(.*\) at 0x.*/\1/p' gdb.txt | xargs)"
check_whole "halting on a full ETB" run
check_says "a capture is not overwritten" 'capture is not empty'

debug 'm4 run' 'etm2gcda start' 'etm2gcda run' 'etm2gcda save capture'
check_partial "without a cross trigger" run
debug 'm4 run skid=1000' 'etm2gcda start --full-input 0xe0047000:2' \
  'etm2gcda run' 'etm2gcda save capture'
check_partial "a halt that comes too late" run

debug 'm4 run' 'etm2gcda start --to swo --clock 72000000 --baud 21000000' \
  'etm2gcda start --to swo --clock 72000000' continue \
  'etm2gcda save capture --data pins.bin'
check_says "a speed that the clock cannot make" 'cannot make 21000000 baud'
check_equal "SWO: a UART with frames, at 36 cycles a bit" '0x1 0x23 0x2 0x102' "$(< tpiu.txt)"
check_counts "SWO: the counts are true" run.counts

must emu_trace cortex-m4 app samples protocol=etmv3 pc-samples=97 -- 20
must python3 "$HERE/../etm2gcda.capture/itm.py" < samples.pcs > samples.etm
debug 'm4 samples' 'etm2gcda start --source samples --clock 72000000' continue \
  'etm2gcda save capture --data pins.bin'
check_says "samples: they take half of the line" 'sampled every 4096 cycles'
check_equal "samples: all of them arrive" "$(wc -l < samples.pcs)" \
  "$(etm2gcda -q --elf=app capture --stats=- | jq .code_samples)"

debug 'm4 run' 'etm2gcda run' 'etm2gcda start --sink 0xe0046000' \
  'etm2gcda start --sink 0xe0045000' 'etm2gcda start --frobnicate'
check_says "a run before a start" 'no capture has been started'
check_says "an unknown component is not written" 'no ROM table or trace component .* 0xe0046000'
check_says "nor is one of another kind" '0xe0045000 is no ETF'
check_says "an unknown option" 'frobnicate; see "help etm2gcda start"'

debug 'm4 run' 'set mem inaccessible-by-default off' 'etm2gcda find' \
  "$(poke 0xe0041000 0x400)" "$(poke 0xe0041fb0 $UNLOCK)" "$(poke 0xe0041200 2)" \
  "$(poke 0xe0046020 1)" 'etm2gcda start' "$(poke 0xe0041200 3)" \
  'print *(unsigned *) 0xe0044010'
for rule in 'Etm3: a write while it is '{locked,powered,tracing} \
  'a component that is not for trace' 'Etb: a read while it is enabled'; do
  check_refuses "the model refuses: $rule" "$rule"
done
