#!/bin/bash
# Other releases of GCC: their gcov as a reader, and their code as input.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"
emu_need a64
trace a64 app -O0 "$TORTURE"
cover app
figures gcov app.cov/*.gcda > app.figures
for major in $(gcc_versions); do
  reader=$(gcc_tool "$major" gcov)
  check_reader app "$reader" "$(release "$reader")"
done

for major in $(gcc_versions aarch64); do
  export EMU_CC
  EMU_CC=$(gcc_tool "$major" gcc aarch64)
  reader=$(gcc_tool "$major" gcov aarch64)
  must emu_build a64 "oracle$major" -O0 --coverage "$TORTURE"
  must emu_run a64 "./oracle$major" > /dev/null
  figures "$reader" "oracle$major"*.gcda > "oracle$major.figures"
  trace a64 "app$major" -O0 "$TORTURE"
  must emu_decode "app$major" -q "--gcov=app$major.cov" --include=torture.c
  figures "$reader" "app$major.cov"/*.gcda > "app$major.figures"
  check_same "GCC $major's code has its own --coverage figures" \
    "oracle$major.figures" "app$major.figures"
done
