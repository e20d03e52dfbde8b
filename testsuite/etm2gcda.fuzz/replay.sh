#!/bin/bash
# Each fuzz target accepts its seeds.  The readers and views of profile files
# survive a cut at every byte.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/fuzz/seeds.bash
. "$TOP_SRCDIR/testsuite/fuzz/seeds.bash"

shopt -s nullglob
# shellcheck disable=SC2086 # SEED_RUNS is a list of words.
emu_need $SEED_RUNS
for target in $(declare -F | sed -n 's/.* seeds_//p'); do
  mkdir "$target.seeds"
  must "seeds_$target" "$target.seeds"
  must fuzz-replay "$target" "$target.seeds"/* > actual.txt
  printf 'accepted %s\n' "$target.seeds"/* > expected.txt
  check_same "$target accepts its seeds" expected.txt actual.txt
done
check "gcov survives every cut" fuzz-replay --cuts gcov gcov.seeds/*
