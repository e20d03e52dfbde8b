#!/bin/bash
# The vector code is right with NEON, and in the plain C that other hosts get.
# This builds survey.c for each, and runs it under QEMU.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 thumb

for target in a64 thumb; do
  # Without a vector unit, the compiler takes many seconds over each loop.
  flags=(-std=c11 -O1)
  [ $target = a64 ] || flags+=(-mfpu=neon)
  must emu_build $target $target "${flags[@]}" -Wall -Werror "-I$BUILD_DIR" \
    "-I$TOP_SRCDIR" "$HERE/survey.c" "$TOP_SRCDIR/gcov-io/support/xalloc.c" \
    "$TOP_SRCDIR"/etm2gcda/decode/fast/{atoms,batch,sync-search}.c \
    "$TOP_SRCDIR"/etm2gcda/decode/fast/etm[34]/{packet,survey}.c
  must emu_run $target $target > $target.txt
  check_equal "$target: every check of survey.c passes" 'PASS PASS PASS PASS' \
    "$(grep -oE '^(PASS|FAIL|UNSUPPORTED)' $target.txt | xargs)"
done
check "the AArch64 build uses NEON's look-up" grep -q 'tbl.*16b' \
  <(aarch64-linux-gnu-objdump --disassemble=etm4_survey a64)
