#!/bin/bash
# Abstract origins are followed across units, however many lie between.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc aarch64-linux-gnu-g++
a64() { must aarch64-linux-gnu-gcc "${BARE[@]}" -O2 -g "$@"; }

a64 -flto -o app main.c lib/total.c shapes.cc
check_source "C and C++" app
must grep -qx total expected.txt
check_equal "a function inlined from another unit has its own file" \
  "$PWD/lib/total.c:4:1" \
  "$(source-dump units app | awk '/inlined total/ { print $3; exit }')"

# More units than libdwarf is shown, or may keep, at a time.
echo 'static __attribute__ ((used)) int pad (int n) { return n + 1; }' > pad.c
a64 -c pad.c
mapfile -t padding < <(yes pad.o | head -n 600)
a64 -flto -c main.c lib/total.c scale.c
a64 -flto -o app "${padding[@]}" main.o total.o scale.o "${padding[@]}"
check_source "among 1,200 other units" app
