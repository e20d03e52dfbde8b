#!/bin/bash
# The threads of --gcov cut a unit into slices.  Where they cut it changes no
# byte, even if a function has parts and inlined copies in several.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"
emu_need a64

# same_at_any_j NAME
same_at_any_j() {
  local threads
  for threads in 1 2 3 8; do
    must emu_decode "$1" -q -j$threads --gcov="$1-$threads" \
      --stats="$1-$threads/stats.json"
  done
  for threads in 2 3 8; do
    check "$1: -j$threads" diff -r "$1-1" "$1-$threads"
  done
}

for level in O0 O2; do
  trace a64 torture-$level -$level "$TORTURE"
  same_at_any_j torture-$level
done

{
  cat << 'EOF'
volatile int sink;
static void rare (int x)
{
  if (__builtin_expect (x < 10, 1))
    return;
  for (int i = 0; i < x; i++)
    __builtin_printf ("%d %d %d %d\n", i, sink++, sink * x, sink / x);
  __builtin_printf ("%d %d %d %d\n", x, sink++, sink % x, sink / x);
}
EOF
  for n in {1..12}; do
    echo "__attribute__ ((noipa)) void f$n (int x) { rare (x); sink += $n; }"
  done
  echo "int main (void) { $(printf 'f%d (%d); ' {1..12}{,}) return 0; }"
} > split.c
trace a64 split -O2 split.c
check "GCC splits the function" \
  grep -q 'rare\.part' <("$(emu_triple a64)-nm" split)
same_at_any_j split
cover split -j8
figures gcov split.cov/*.gcda > split.figures
check "its parts add up: the loop makes 10 + 11 + 12 turns" \
  grep -qx 'split.c:7 count 33' split.figures
