#!/bin/bash
# Interrupts in a loop, some of them tail-chained, leave its counts exact, and
# entering a handler is no branch of the interrupted code.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m33
need jq

must emu_build cortex-m33 app "$HERE/programs/interrupts.S"
at() { emu_symbol cortex-m33 app "$1"; }
count() { emu_count_at cortex-m33 app "$1" counts.txt; }
handlers="$(at SysTick_Handler)|$(at IRQ0_Handler)|$(at IRQ1_Handler)"

for options in '' return-stack; do
  # shellcheck disable=SC2086 # It may be empty.
  emu_trace cortex-m33 app run $options
  ticks=$?
  check "$options: the loop was interrupted" test $ticks -gt 20
  for engine in auto opencsd; do
    name="$options, engine $engine"
    must emu_decode run -q --engine=$engine --counts=counts.txt -o profile.gcda
    emu_branches profile.gcda > branches.txt
    check_same "$name: all counts" run.counts counts.txt
    check_equal "$name: the loop" '5000 5000' \
      "$(count loop) $(count loop_branch)"
    check_equal "$name: the handlers" "$ticks $ticks $ticks" \
      "$(count SysTick_Handler) $(count IRQ0_Handler) $(count IRQ1_Handler)"
    check_equal "$name: the loop's branch has one target" \
      "$(at loop_branch) $(at loop) 4999" \
      "$(grep "^$(at loop_branch) " branches.txt)"
    check_equal "$name: no branch goes to a handler" 0 \
      "$(grep -Ec " ($handlers) " branches.txt)"
  done
done

# A Cortex-M7 has this depth of speculation, so OpenCSD meets each tail chain
# only after a later packet.  A Commit packet ends the stream.
emu_trace cortex-m33 app run
printf '\x2d\x01' >> run.etm
must emu_decode run -q --reg=TRCIDR8=1 --counts=counts.txt
check_same "tail chains with speculation" run.counts counts.txt
