#!/bin/bash
# The JSON of GCC's own files holds the values that gcov-dump lists.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/compare.bash
. "$HERE/compare.bash"
need gcc-12 gcov-dump-12 jq

build_c gcc-12 -O2
# check_values NAME FILE JQ-FILTER SED-SCRIPT
check_values() {
  gcov-dump-12 -lr "$2" | sed -En "$4" | tr -s ', ' '\n' | grep . > expected.txt
  gcov-dump-ext --json "$2" | jq -r ".functions[] | $3" > actual.txt
  check_same "$1" expected.txt actual.txt
}
check_values counters counters.gcda '.ident, .counters[].values[]' \
  's/.*ident=([0-9]+).*/\1/p; s/.*counts[^:]*: //p'
check_values functions counters.gcno '.name, .start_line, .end_column, .blocks' \
  "s/.*\`(.*)' .*:([0-9]+):[0-9]+-[0-9]+:/\1 \2 /p; s/.*BLOCKS (.*) blocks/\1/p"
check_values arcs counters.gcno '.arcs[] | .destination, .flags' \
  's/\([a-z,]*\)//g; s/:000/ /g; s/.*block [0-9]+: //p'
check_values lines counters.gcno '.lines[].line' "s/.*block .*'://p"
