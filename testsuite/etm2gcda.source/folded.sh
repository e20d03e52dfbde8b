#!/bin/bash
# Functions that the compiler or the linker folded into one are known as such.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need aarch64-linux-gnu-gcc aarch64-linux-gnu-ld.gold ld.lld arm-none-eabi-gcc

cat > twins.cc << 'END'
#define BODY for (int i = 0; i < n; i++) v += i * 3; return v
#define APART __attribute__ ((noinline))
volatile int v;
extern "C" {
APART int first (int n) { BODY; }
APART int second (int n) { BODY; }
APART int single (int n) { v = 7; BODY; }
int alias (int) __attribute__ ((alias ("single")));
}
struct S { S (); };
APART S::S () { v = 9; }
extern "C" int start () { S s; return first (v) + second (v) + alias (v) + 1; }
END

# folded LEVEL LINKER...: print what is marked as folded.
folded() {
  must aarch64-linux-gnu-gcc -g -ffunction-sections "$1" -c twins.cc
  must "${@:2}" -e start -o app twins.o
  source-dump folded app | sort | xargs
}

check_equal "aliases and constructors are not folded" none \
  "none$(folded -O1 ld.lld)"
check_equal "lld" "function second scope first" \
  "$(folded -O1 ld.lld --icf=all)"
check_equal "gold" "scope first scope second" \
  "$(folded -O1 aarch64-linux-gnu-ld.gold --icf=all)"

# folded_by_gcc LEVEL QUALIFIERS: print what is marked as folded.
folded_by_gcc() {
  printf '%s\n' "$(head -n 1 twins.cc)" 'volatile int v;' \
    "$2 int first (int n) { BODY; }" "$2 int second (int n) { BODY; }" \
    'int start (void) { return first (v) + second (v) + 1; }' > twins.c
  must arm-none-eabi-gcc -mthumb -mcpu=cortex-m4 -g "$1" -nostdlib -e start \
    -o app twins.c
  source-dump folded app | sort | xargs
}
check_equal "GCC leaves an alias" "function second scope first" \
  "$(folded_by_gcc -Os 'static __attribute__ ((noinline))')"
check_equal "GCC leaves a jump" "function second scope first" \
  "$(folded_by_gcc -Os '')"
check_equal "GCC leaves a copy" "function second" "$(folded_by_gcc -O2 '')"
