#!/bin/bash
# A function that was compiled and not linked is in the report at 0, with the
# lines that an instrumented build has for it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64 cortex-m4
need aarch64-linux-gnu-gcov clang
copy_in "$HERE"/programs/not-linked/*.c .
must emu_build a64 oracle -O0 --coverage main.c driver.c spare.c
must emu_run a64 ./oracle
verdicts() { awk '$2 == "count" { print $1, ($3 > 0) }'; }
figures aarch64-linux-gnu-gcov oracle*.gcno | verdicts > expected

# check_build NAME: the traced program NAME has the oracle's lines and verdicts.
check_build() {
  cover "$1" "--stats=$1.json"
  figures gcov "$1.cov"/*.gcda > "$1.figures"
  check_same "$1 has the lines of an instrumented build" expected \
    <(verdicts < "$1.figures")
}

sections=(-ffunction-sections '-Wl,--gc-sections')
trace cortex-m4 O0 -O0 "${sections[@]}" main.c driver.c spare.c
trace cortex-m4 Os -Os "${sections[@]}" main.c driver.c spare.c
trace cortex-m4 lto -Os -flto "${sections[@]}" main.c driver.c spare.c
for unit in main driver spare; do
  EMU_CC=$(clang_for cortex-m4) must emu_build cortex-m4 $unit.o -g -Os -c \
    -ffunction-sections $unit.c
done
trace cortex-m4 clang "${sections[@]}" -z noexecstack main.o driver.o spare.o

n_unlinked=$(grep -c 'not linked \*/' driver.c spare.c | awk -F: '{ n += $2 } END { print n }')
for name in O0 Os lto clang; do
  check_build $name
  check_equal "$name marks them as not linked" "$n_unlinked" \
    "$(jq .coverage.lines.not_linked $name.json)"
done
check "their tests count as branches" grep -qx 'driver.c:24 branches 0 0' Os.figures

rm -r Os.cov
cover Os --linked-only --stats=linked.json
figures gcov Os.cov/*.gcda | verdicts > linked
check_equal "--linked-only leaves them out" \
  "$(($(wc -l < expected) - n_unlinked)) 0" \
  "$(wc -l < linked) $(jq .coverage.lines.not_linked linked.json)"

# The line table keeps the rows of what the linker dropped.
mkdir away && mv ./*.c away && rm -r O0.cov
cover O0 --include=driver.c
figures gcov O0.cov/*.gcda > bare.figures
check "they need no source" grep -qx 'driver.c:25 count 0' bare.figures
