#!/bin/bash
# A line whose code is all in an IT block.  ETMv4 does not tell whether that
# took effect, and ETMv3 does.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need cortex-m3
cat > limit.c << 'END'
volatile int sink;
__attribute__ ((noipa)) void
limit (int x, int *to)
{
  if (x > 4)
    *to = x;
}
int
main (void)
{
  int kept;
  for (int i = 0; i < 7; i++)
    limit (i, &kept);
  return 0;
}
END
trace cortex-m3 app -O2 limit.c
arm-none-eabi-objdump -d --no-show-raw-insn --disassemble=limit app \
  | awk '/^ +[0-9a-f]+:/ && $2 != "nop" { print $2 }' | xargs > code
check_equal "the compiler made an IT block" "cmp it strgt bx" "$(cat code)"

cover app --stats=stats.json
printf 'limit.c:%s\n' '5 count 7' '6 count none' > expected
figures gcov app.cov/*.gcda > v4.figures
check_figures "ETMv4: the line is left out" expected v4.figures
check_equal "and counted as undecided" 1 "$(jq .gcov.undecided_lines stats.json)"

# The same seven calls in ETMv3.  Each has an I-sync for the start of tracing,
# and atoms for its four instructions: EEEE, or EEN and E.
entry=$(($(emu_symbol cortex-m3 app limit) | 1))
printf -v sync '\\x08\\x21\\x%02x\\x%02x\\0\\0' $((entry & 255)) $((entry >> 8))
{
  printf '\0\0\0\0\0\x80'
  for x in 0 1 2 3 4 5 6; do
    if [ $x -gt 4 ]; then atoms='\x90'; else atoms='\xc8\x84'; fi
    printf '%b' "$sync$atoms"
  done
} > v3.etm
must etm2gcda -q --elf=app --core=cortex-m3 --gcov=v3.cov \
  "--gcc=$GCOV_RELEASE" --include=limit.c v3.etm
printf 'limit.c:%s\n' '5 count 7' '6 count 2' > expected
figures gcov v3.cov/*.gcda > v3.figures
check_figures "ETMv3: the line has its true count" expected v3.figures
