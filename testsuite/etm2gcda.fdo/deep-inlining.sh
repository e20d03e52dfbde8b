#!/bin/bash
# A profile grows no faster than the depth of inlining.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need jq

# profile_nest DEPTH: write DEPTH.afdo for so many functions inlined in a chain.
profile_nest() {
  {
    echo 'volatile int sink; static inline void f0 (void) { sink = 0; }'
    for ((i = 1; i < $1; i++)); do
      echo "static inline __attribute__ ((always_inline)) void f$i (void)"
      echo "{ sink = $i; f$((i - 1)) (); }"
    done
    echo "int main (void) { for (int i = 0; i < 100; i++) f$(($1 - 1)) (); }"
  } > nest.c
  must emu_build a64 nest -O1 -g nest.c
  must emu_trace a64 nest nest
  must emu_decode nest -q "--afdo=$1.afdo"
}

profile_nest 80
profile_nest 160
check "twice the depth gives under 2.5 times the bytes" \
  test $((2 * $(wc -c < 160.afdo))) -lt $((5 * $(wc -c < 80.afdo)))
check_equal "main still has the whole chain" 80 \
  "$(afdo_query 80.afdo '[named("main") | recurse(.callsites[])] | length - 1')"
