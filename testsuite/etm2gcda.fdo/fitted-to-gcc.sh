#!/bin/bash
# Where GCC would make little of exact counts, the profile helps it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need jq
source=$HERE/programs/pitfalls.c

must emu_build a64 app -O2 -g "$source"
must emu_trace a64 app run
must emu_decode run -q --afdo=app.afdo
check "GCC survives a line that never ran in a vectorized loop" \
  use_profile aarch64-linux-gnu-gcc app.afdo "$source"
check "that loop is vectorized" grep -q 'vector(' <(body_of convert use.final)
check_equal "-O2 calls the hot function" 1 \
  "$(aarch64-linux-gnu-objdump -d app | grep -c 'bl.*<mix>')"
check_equal "the profile has it inlined" 0 "$(grep -c 'bl.mix' use.s)"
check_equal "it keeps its own counts" 2000 \
  "$(afdo_query app.afdo 'named("mix").head_count')"

must emu_decode run -q --afdo=none.afdo --afdo-inline=0
must use_profile aarch64-linux-gnu-gcc none.afdo "$source"
check "--afdo-inline=0 leaves the call" grep -q 'bl.mix' use.s
# "mix" is between a third and two thirds of the code that ran.
for budget in 33:0 67:1; do
  must emu_decode run -q --afdo=some.afdo "--afdo-inline=${budget%:*}"
  check_equal "the inlining keeps to a budget of ${budget%:*}%" "${budget#*:}" \
    "$(afdo_query some.afdo 'named("main").callsites | length')"
done

must emu_build a64 select -O2 -g "$HERE/programs/select.c"
must emu_trace a64 select select
must emu_decode select -q --afdo=select.afdo
check "GCC survives two arms that became a select" \
  use_profile aarch64-linux-gnu-gcc select.afdo "$HERE/programs/select.c"
check "that loop is vectorized too" grep -q 'vector(' <(body_of band use.final)

# GCC inlines into a function by that function's own body.
cat > mostly.c << 'EOF'
volatile int sink;
static inline void step (int x) { sink = x; sink++; }
void (*volatile pointer) (int) = step;
int main (void)
{
  pointer (0);
  for (int i = 0; i < 1000; i++)
    step (i);
  return 0;
}
EOF
must emu_build a64 mostly -O2 -g mostly.c
must emu_trace a64 mostly mostly
must emu_decode mostly -q --afdo=mostly.afdo
check_equal "a function that ran nearly always inlined has all its calls" 1001 \
  "$(afdo_query mostly.afdo 'named("step").head_count')"

# GCC 12 scales a function by its head count, so 0 would erase it.
must emu_build a64 late -O2 -g "$HERE/programs/feedback.c"
must emu_trace a64 late late start-at=on_tenth
must emu_decode late -q --afdo=late.afdo
must use_profile aarch64-linux-gnu-gcc late.afdo "$HERE/programs/feedback.c"
check_equal "a trace may start inside a function" 900 "$(block_count on_others)"

cat > pieces.c << 'EOF'
volatile int cells[4];
#define IS_NEW(x) (cells[1] != x && cells[2] != x && cells[3] != x)
int main (void)
{
  for (int i = 1; i <= 1000; i++)
    {
      if (i % 4 == 0
          && IS_NEW (i))
        cells[0] = i;
      cells[1] = -i;
    }
  return 0;
}
EOF
must emu_build a64 pieces -O2 -g pieces.c
must emu_trace a64 pieces pieces
must emu_decode pieces -q --afdo=pieces.afdo
# main_line OFFSET: print the count of that line of main.
main_line() {
  afdo_query pieces.afdo "named(\"main\").positions[] | select(.line_offset == $1).count"
}
check_equal "three tests of one macro are one run of its line" 250 "$(main_line 5)"
check_equal "a loop's line has its steps, which GCC adds its starts to" 1000 "$(main_line 2)"
