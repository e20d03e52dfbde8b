#!/bin/bash
# The expected files of forms.sh are what GCC's -fcondition-coverage finds, and
# the gcov of that GCC finds the same in our files.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/conditions.bash"
# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"

emu_need a64
gcov=$(gcc_tool 15 gcov aarch64) || unsupported "needs GCC 15 for AArch64"

for pair in gcc=forms.c g++=forms.cc; do
  EMU_CC=$(gcc_tool 15 "${pair%=*}" aarch64) name=${pair#*=}
  rm -f ./*.gcda
  must emu_build a64 forms.o -c -O0 --coverage -fcondition-coverage "$HERE/programs/$name"
  must emu_build a64 instrumented forms.o --coverage
  must emu_run a64 instrumented
  list_by_gcov "$gcov" forms.gcda > gcc.txt
  check_same "$name: the expected file is GCC's" "$HERE/programs/$name.expected" gcc.txt

  must emu_build a64 app -O0 -g "$HERE/programs/$name"
  must emu_trace a64 app run start-at=main
  must conditions run "--include=*/$name" > /dev/null
  list_by_gcov "$gcov" out/*.gcda > ours.txt
  check_same "$name: gcov finds the same in our files" gcc.txt ours.txt
done
