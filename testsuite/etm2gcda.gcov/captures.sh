#!/bin/bash
# Coverage from the public captures of real chips.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

need_captures
executables=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}
for file in trace_example.elf zephyr.elf; do
  [ -f "$executables/$file" ] || unsupported "needs the executable $file"
done

# The sort is called 8 times, for 32 passes, 128 comparisons and 48 swaps.
must etm2gcda -q "--elf=$executables/trace_example.elf" --gcov=stm32 \
  "$CAPTURES/bare/stm32f105-swo.bin" 2> /dev/null
figures gcov stm32/*.gcda > stm32.figures
printf 'trace_example.c:%s\n' '133 calls 8' '135 count 32' \
  '138 branches 48 80' '138 count 128' '140 count 48' > stm32.expected
check_figures "the sort on the STM32F105" stm32.expected stm32.figures

# Each function of Zephyr's that has a symbol is called as often as its first
# instruction ran, unless it is also inlined, or loops back to there.
must etm2gcda -q "--elf=$executables/zephyr.elf" --gcov=zephyr \
  "--gcc=$GCOV_RELEASE" --counts=counts "$CAPTURES/bare/am243x-zephyr.etb" \
  2> /dev/null
need arm-none-eabi-nm lcov
gcov --json-format --stdout zephyr/*.gcda \
  | jq -r '.files[].functions[] | "\(.name) \(.execution_count)"' > calls
arm-none-eabi-nm "$executables/zephyr.elf" \
  | awk 'NR == FNR { count[substr($1, 3)] = $2; next }
         { sub(/^0+/, "", $1) }
         $2 == "T" && $1 in count { print $3, count[$1] }' counts - > entries
check "Zephyr on the AM243x: functions have the counts of their entries" \
  test $((10 * $(grep -cxFf calls entries))) -gt $((9 * $(wc -l < entries)))
must lcov -q -c -d zephyr -o zephyr.info 2> /dev/null
check "lcov has lines that ran" grep -q '^DA:[0-9]*,[1-9]' zephyr.info
