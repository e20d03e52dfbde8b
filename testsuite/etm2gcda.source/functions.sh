#!/bin/bash
# What is known of functions, against their source and their symbols.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc aarch64-linux-gnu-g++

# has NAME LINE: pass if the dump has LINE, but for its indentation.
has() { check "$1" grep -qxF "$2" <(sed "s/^ *//; s,$PWD/,,g" units.txt); }
symbol() { printf '0x%x' "0x$(aarch64-linux-gnu-nm app | awk "/ $1\$/ { print \$1 }")"; }

must aarch64-linux-gnu-gcc "${BARE[@]}" -O2 -g -o app main.c lib/total.c scale.c
must source-dump units app > units.txt
version=$(aarch64-linux-gnu-gcc -dumpfullversion)
has "a unit" "unit lib/total.c in $PWD, C, DWARF 5, GCC ${version%.*}, optimised"
has "an external function" "function total lib/total.c:4:1 external"
has "its entry" "entry $(symbol total)"
has "one that does not return" "function give_up main.c:7:1 external void noreturn"
has "an inlined instance" "inlined clamp include/shared.h:16:1"
has "one that is only inlined" "abstract weigh include/shared.h:24:1"
has "a label" "label again 16"

# after MNEMONIC CALLEE: print the address after that instruction.
after() {
  local line
  line=$(aarch64-linux-gnu-objdump -d app | grep -m 1 -P "\t$1\t.*<$2>")
  printf '0x%x' $((16#$(tr -d ' ' <<< "${line%%:*}") + 4))
}
has "a call" "call scale $(after bl scale)"
has "the promise that no call is left out" "all calls are listed"
has "a tail call" "tail-call twice $(after b twice)"

must aarch64-linux-gnu-gcc "${BARE[@]}" -O0 -g -o app main.c lib/total.c shapes.cc
must source-dump units app > units.txt
has "a member, by way of its declaration" "function area shapes.cc:15:1 external"
has "auto that turns out void" "function report shapes.cc:22:1 external void"
check "a lambda, by way of its class" \
  grep -q 'function operator() .*shapes.cc:31:.* artificial' units.txt
