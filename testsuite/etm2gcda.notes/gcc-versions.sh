#!/bin/bash
# The notes of each GCC release give the counts of its own instrumented run.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"
emu_need a64

for version in $(gcc_versions aarch64); do
  gcov=$(gcc_tool "$version" gcov aarch64)
  for name in torture lowering cxx; do
    case $name in
      torture) sources=("$TORTURE") driver=gcc ;;
      lowering) sources=("$HERE/programs/lowering.c") driver=gcc ;;
      cxx) sources=("$HERE"/programs/{first,second}.cc) driver=g++ ;;
    esac
    if ! compiler=$(gcc_tool "$version" "$driver" aarch64); then
      echo "UNSUPPORTED: needs $driver of GCC $version for AArch64" >&"$RESULTS"
      continue
    fi
    run=$name-$version
    EMU_CC=$compiler run_instrumented a64 "$run-oracle" "${sources[@]}"
    EMU_CC=$compiler trace_noted a64 "$run" "${sources[@]}"
    fill_notes "$run"
    check_as_instrumented "$name by GCC $version" "$run-oracle" "$run" "$gcov"
  done
done

# conda-forge has few releases for Arm.  But the notes of plain C do not depend
# on the target, so a native compiler's can describe Arm code that claims to be
# by the same release.
source=$HERE/programs/plain.c
trace_noted a64 arm "$source"
arm_release=$(aarch64-linux-gnu-gcc -dumpfullversion)
for version in $(gcc_versions); do
  gcc=$(gcc_tool "$version" gcc)
  run=native-$version
  mkdir "$run" "$run-oracle"
  must "$gcc" -c --coverage -o "$run-oracle/plain.o" "$source"
  must "$gcc" --coverage -o "$run-oracle/app" "$run-oracle/plain.o"
  must "$run-oracle/app" > /dev/null
  must "$gcc" -c -ftest-coverage -o "$run/plain.o" "$source"

  printf -v claim "%-${#arm_release}s" "$("$gcc" -dumpfullversion)"
  sed "s/\(GNU C[0-9]* \)$arm_release/\1$claim/" arm/app > "$run/app"
  must etm2gcda -q "--elf=$run/app" arm/app.etm "--notes=$run"
  check_as_instrumented "notes of GCC $version" "$run-oracle" "$run" \
    "$(gcc_tool "$version" gcov)"
done
