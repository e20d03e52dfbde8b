#!/bin/bash
# Interrupts between the terms of a decision neither lose its paths nor mix them
# with the handler's.  Where trace is lost, no path is made up.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/conditions.bash"

emu_need cortex-m4
must emu_build cortex-m4 app -O0 -g "$HERE/programs/interrupted.c"

for options in '' 'protocol=etmv3 untidy' 'return-stack sync=100' speculation; do
  # shellcheck disable=SC2086 # It is a list of words.
  must emu_trace cortex-m4 app run $options
  check_equal "with '$options'" '21 3 [0] [0,1] 0' \
    "$(conditions run --include='*interrupted.c' | grep '^21 ') $(figure undecided)"
done

must emu_trace cortex-m4 app run overflow=300
check_equal "with overflows" '21 3 [0] [0,1]' \
  "$(conditions run --include='*interrupted.c' 2> /dev/null | grep '^21 ')"
check "which leave outcomes undecided" test "$(figure undecided_by_paths)" -gt 0
