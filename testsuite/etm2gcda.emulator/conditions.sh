#!/bin/bash
# The true outcomes of conditions, the MTB's records and the samples are those
# that follow from the source of a small loop.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m33

must emu_build cortex-m33 app "$HERE/programs/conditions.S"
at() { emu_symbol cortex-m33 app "$1"; }
outcome() { awk -v at="$(at "$1")" '$1 "" == at "" { print $2, $3, $4 }' run.conditions; }

must emu_trace cortex-m33 app run conditions branches count-only \
  branch-stacks=1 spe=1 pc-samples=1
check_equal "then" '250 750 other' "$(outcome one_in_four)"
check_equal "else" '750 250 other' "$(outcome three_in_four)"
check_equal "a comparison in an IT block" '100 900 other' "$(outcome below_100)"
check_equal "the instruction after it" '30 970 other' "$(outcome below_30)"
check_equal "a branch" '999 1 branch' "$(outcome loop_branch)"

branch=$(at loop_branch) loop=$(at loop)
check_equal "PC samples of period 1" 1000 "$(grep -cx "$(at below_30)" run.pcs)"
check_equal "operations of period 1" '999 1' \
  "$(grep -cx "$branch branch taken conditional direct $loop" run.spe) $(
    grep -c "^$branch branch not-taken " run.spe)"
check_equal "branch stacks of period 1" 999 \
  "$(grep -c "^$loop $branch/$loop " run.stacks)"
check_equal "a stack's depth" 33 "$(tail -1 run.stacks | wc -w)"
total=$(emu_total run.counts) ticks=$(emu_count_at cortex-m33 app SysTick_Handler run.counts)
check "the loop was interrupted" test "$ticks" -gt 100

must emu_trace cortex-m33 app run protocol=mtb pc-samples=100
n=$(wc -l < run.pcs)
check "samples keep their period" \
  test $((n * 100)) -gt $((total * 9 / 10)) -a $((n * 100)) -lt $((total * 11 / 10))
od -An -v -w8 -tx4 --endian=little run.etm > records.txt
records() { grep -Ec "^ $1 $2\$" records.txt; }
word() { printf %08x "$(at "$1")"; }
check_equal "MTB: the loop's branch" 999 \
  "$(records "$(word loop_branch)" "$(word loop)")"
check_equal "MTB: exceptions, and both records of their returns" \
  "$ticks $ticks $ticks" \
  "$(records '.*[13579bdf]' "$(word SysTick_Handler)") $(
    records '.*[02468ace]' fffffff8) $(records fffffff9 '.*')"
check_equal "MTB: one start" 1 "$(records '.*' '.*[13579bdf]')"
