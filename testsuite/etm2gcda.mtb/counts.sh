#!/bin/bash
# An MTB's records give the emulator's counts and branches, through exceptions,
# their returns and tail chains, and every output is that of the ETM.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m0 cortex-m33
need jq
programs=$HERE/../etm2gcda.decode/programs

# exact NAME: the run has the emulator's counts and branches.
exact() {
  must emu_decode run -q --counts=counts.txt -o profile.gcda --max-loss=0
  check_same "$1: counts" run.counts counts.txt
  grep -v "^#" run.branches | sort > expected.txt
  emu_branches profile.gcda | sort > actual.txt
  # The emulator does not list exception returns.
  cut -d ' ' -f 1 expected.txt | uniq | join - actual.txt > listed.txt
  check_same "$1: branches" expected.txt listed.txt
}

must emu_build cortex-m33 app "$programs/interrupts.S"
emu_trace cortex-m33 app run protocol=mtb branches
check "the loop was interrupted" test $? -gt 20
exact "interrupts and tail chains"
join -v 2 expected.txt actual.txt > returns.txt
emu_trace cortex-m33 app etm
must emu_decode etm -q -o profile.gcda
emu_branches profile.gcda | sort | join <(cut -d ' ' -f 1 returns.txt | uniq) - > expected.txt
check_same "exception returns lead where the ETM's do" expected.txt returns.txt

for target in cortex-m0 cortex-m33; do
  must emu_build $target app -O2 -g "$programs/mixed.c"
  for options in '' untidy overflow=300; do
    # shellcheck disable=SC2086 # It may be empty.
    must emu_trace $target app run protocol=mtb branches $options -- 5
    exact "$target $options"
  done
done
check_exit "restarts are mentioned" 0 'stopped and started again' emu_decode run

# Only the start-up code, which has no source, differs between these two.
must emu_trace cortex-m33 app mtb protocol=mtb stop-at=exit -- 5
must emu_trace cortex-m33 app etm stop-at=exit -- 5
for run in mtb etm; do
  must emu_decode $run -q --include='*mixed.c' --gcov=$run.cov --afdo=$run.afdo --llvm=$run.llvm 2> /dev/null
done
check "coverage is the ETM's" diff -r etm.cov mtb.cov
check_same "so is the profile for GCC" etm.afdo mtb.afdo
check_same "and that for LLVM" etm.llvm mtb.llvm
check_exit "there are no elements to list" 1 'for an MTB, use --counts' emu_decode mtb --elements
