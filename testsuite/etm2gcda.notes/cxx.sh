#!/bin/bash
# C++: exceptions, and inline functions that two units define and that count
# once.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 thumb
need aarch64-linux-gnu-g++ arm-linux-gnueabihf-g++

sources=("$HERE"/programs/{first,second}.cc)
for target in a64 thumb; do
  run_instrumented "$target" "oracle-$target" "${sources[@]}"
  trace_noted "$target" "$target" "${sources[@]}"
  fill_notes "$target"
  check_as_instrumented "exceptions and templates on $target" \
    "oracle-$target" "$target"
done

# Nine calls from first.cc, and two from each of four runs through second.cc.
check_equal "an inline function counts once" "shared.h:19 count 17" \
  "$(figures gcov a64/*.gcda | grep '^shared.h:19 count')"

# A static function has no linkage name in the DWARF.
must aarch64-linux-gnu-objcopy --strip-all --keep-section='.debug_*' a64/app
fill_notes a64
check "a function without a symbol is named" \
  grep -q 'warning: .*stripped.* _ZL7attempti' a64/log
