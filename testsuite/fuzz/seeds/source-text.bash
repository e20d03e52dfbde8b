# shellcheck shell=bash
# Seeds for the readers of C and C++ text.

seeds_text() {
  cp --no-preserve=mode "$TOP_SRCDIR"/testsuite/etm2gcda.gcov/programs/expect/*.c{,c} \
    "$TOP_SRCDIR/testsuite/bench/coverage/programs/torture.c" "$1"
}
