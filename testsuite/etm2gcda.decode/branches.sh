#!/bin/bash
# An ISB is no branch, each target of an indirect call has its own count, and
# no return is lost just before a sync or an exception.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 cortex-m4
need jq

must emu_build a64 app "$HERE/programs/loop.S"
at() { emu_symbol a64 app "$1"; }
cat > expected.txt << EOF
$(at call) $(at rare) 750
$(at call) $(at common) 2250
$(at loop_branch) $(at loop) 2999
$(at rare) $(at after_call) 750
$(at common) $(at after_call) 2250
EOF
sources="$(at loop)|$(at call)|$(at loop_branch)|$(at rare)|$(at common)"

for options in '' 'return-stack sync=40' 'return-stack untidy sync=40'; do
  # shellcheck disable=SC2086 # It is a list of words.
  must emu_trace a64 app run $options
  for engine in auto opencsd; do
    must emu_decode run -q --engine=$engine -o profile.gcda
    emu_branches profile.gcda | grep -E "^($sources) " > branches.txt
    check_same "$options, engine $engine" expected.txt branches.txt
  done
done

# Here interrupts also come right after returns.  The emulator does not count
# the return from a handler as a branch.
must emu_build cortex-m4 app -O2 "$HERE/programs/mixed.c"
must emu_trace cortex-m4 app run branches return-stack sync=100 -- 300
must grep -q ^0x run.branches
for engine in auto opencsd; do
  must emu_decode run -q --engine=$engine -o profile.gcda
  emu_branches profile.gcda > branches.txt
  check_equal "returns before exceptions, engine $engine: none is lost" \
    '# app' "$(grep -vxFf branches.txt run.branches)"
done
