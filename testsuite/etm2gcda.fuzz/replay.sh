#!/bin/bash
# Each fuzz target accepts its seeds.  The readers and views of profile files
# survive a cut at every byte.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/fuzz/seeds.bash
. "$TOP_SRCDIR/testsuite/fuzz/seeds.bash"

# shellcheck disable=SC2086 # SEED_RUNS is a list of words.
emu_need $SEED_RUNS
need gcc-11 gcc-12 clang ld.lld
check_equal "each target has seeds" "$(fuzz-replay --list | sort)" \
  "$(declare -F | sed -n 's/.* seeds_//p' | sort)"
for target in $(fuzz-replay --list); do
  mkdir "$target.seeds"
  must "seeds_$target" "$target.seeds"
  must fuzz-replay "$target" "$target.seeds"/* > actual.txt
  printf 'accepted %s\n' "$target.seeds"/* > expected.txt
  check_same "$target accepts its seeds" expected.txt actual.txt
done
check "gcov survives every cut" fuzz-replay --cuts gcov gcov.seeds/*
