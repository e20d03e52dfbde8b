#!/bin/bash
# The dump of each GCC release for AArch64 is read, and gives the true counters.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"
emu_need a64

flags=(-O2 -fno-if-conversion -fno-if-conversion2)
for version in $(gcc_versions aarch64); do
  EMU_CC=$(gcc_tool "$version" gcc aarch64)
  GCOV=$(gcc_tool "$version" gcov aarch64)
  prepare a64 "visible-$version" "${flags[@]}" "$HERE/programs/visible.c"
  estimate "visible-$version"
  counts "visible-$version.true" > wanted
  check_same "GCC $version: every line and arc has its true count" wanted \
    <(counts "visible-$version")
  prepare a64 "hidden-$version" -O2 "$HERE/programs/hidden.c"
  estimate "hidden-$version"
  check_sound "hidden-$version"
  check_accepted a64 "hidden-$version" -O2 "$HERE/programs/hidden.c"
  prepare a64 "scanner-$version" -O2 "$HERE/programs/scanner.c"
  estimate "scanner-$version"
  check_exact "GCC $version: a switch made from tests" "scanner-$version" dash
done
