#!/bin/bash
# A loop is counted by the turns of its source, even if it was vectorised or
# became a call of memset or memcpy.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need a64

source=$HERE/programs/loops.c
prepare a64 loops -O3 "$source" -fopt-info-vec-loop-optimized=optimised
check "GCC vectorises loops" grep -q 'loop vectorized' optimised
check "and makes others calls" grep -q 'library calls' optimised
estimate loops
check_sound loops

for name in halve down at_the_end nest copy search; do
  check_exact "constant bounds, $name" loops "counted_$name"
done
for name in scale sum; do
  check_equal "a variable bound, $name: the turns are within a twentieth" near \
    "$(awk -v f="^variable_$name:" '$1 ~ f && $2 > 1000 {
         print ($3 > 0.95 * $2 && $3 < 1.05 * $2) ? "near" : $0 }' \
      loops.compared | uniq)"
done
check_accepted a64 loops -O3 "$source"
