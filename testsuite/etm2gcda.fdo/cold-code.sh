#!/bin/bash
# Code that never ran, or hardly, does not grow under -fauto-profile.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need jq
sources=("$HERE"/programs/{warm,never}.c)

# size_of PROGRAM PATTERN: print the bytes of the functions that match PATTERN.
size_of() {
  nm -S -t d "$1" | awk -v name="^($2)([.]|$)" \
    '$4 ~ name { sum += $2 } END { print sum + 0 }'
}

must emu_build a64 app -O2 -g -no-pie "${sources[@]}"
must emu_trace a64 ./app run
must emu_decode run -q --image=app --afdo=app.afdo
must emu_build a64 again -O2 -no-pie -fauto-profile=app.afdo "${sources[@]}"
must emu_build a64 control -O2 -no-pie -funroll-loops -fvect-cost-model=dynamic \
  "${sources[@]}"

for cold in 'never|scale' set_up; do
  check "$cold: GCC's FDO flags alone would double it" \
    test "$(size_of control "$cold")" -gt $((2 * $(size_of app "$cold")))
  check "$cold: with the profile it is no larger than at -O2" \
    test "$(size_of again "$cold")" -le "$(size_of app "$cold")"
done
check "the hot loop is vectorised" grep -q 'v[0-9]*\.16b' \
  <(aarch64-linux-gnu-objdump --disassemble=busy again)
check_equal "a rare call that leads to hot code keeps its count" 50 \
  "$(afdo_query app.afdo 'named("drive").head_count')"

# A longer trace would find more code, so none is declared idle.
must emu_trace a64 ./app short start-at=main stop-at=busy
must emu_decode short -q --image=app --afdo=short.afdo
check_equal "a short trace lists only what ran" "main set_up" \
  "$(afdo_query short.afdo '[.functions[].name] - ["drive"] | join(" ")')"
