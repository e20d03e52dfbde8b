#!/bin/bash
# Random decisions have the outcomes that the definition of masking MC/DC gives.
# RANDOM_RUNS in the environment asks for a longer search.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/conditions.bash"

emu_need a64 cortex-m4
need python3

targets=(a64 cortex-m4)
for ((seed = 0; seed < ${RANDOM_RUNS:-2}; seed++)); do
  target=${targets[seed % 2]}
  must python3 "$HERE/random-decisions.py" $seed > expected.txt
  must emu_build "$target" app -O0 -g random.c
  must emu_trace "$target" app run start-at=main
  conditions run --include='*random.c' | awk '$2 > 1' > found.txt
  check_same "seed $seed, $target" expected.txt found.txt
done
