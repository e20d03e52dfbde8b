#!/bin/bash
# Trace that starts late, stops early or overflows gives no negative count, none
# above the whole run's, and no line that the trace does not show.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 cortex-m4

# lines_shown TARGET FOLDER: print the lines whose code the emulator traced.
lines_shown() {
  awk '/^0x/ { print $1 }' "$2/app.counts" \
    | "$(emu_triple "$1")-addr2line" -e "$2/app" \
    | sed -En 's/.*\/(torture.c:[0-9]+).*/\1/p' | sort -u
}

for target in a64 cortex-m4; do
  trace_noted "$target" "$target" "$TORTURE"
  fill_notes "$target"
  figures gcov "$target"/*.gcda > whole
  # Labels and function names have no code of their own.
  lines_shown "$target" "$target" > with-code
  : > faults
  n_trimmed=0
  for cut in stop=9000 stop=12345 start=14000 "start=11111 stop=16000" \
    "start-at=table stop-at=thrower" "overflow=40 seed=1 sync=64" \
    "overflow=200 seed=2 sync=64"; do
    # shellcheck disable=SC2086 # CUT is a list of options.
    must emu_trace "$target" "./$target/app" "$target/app" $cut > /dev/null
    fill_notes "$target" --max-loss=100
    n_trimmed=$((n_trimmed + $(notes_stat "$target" functions_trimmed)))
    figures gcov "$target"/*.gcda > part
    lines_shown "$target" "$target" > shown
    {
      listing "$target" | grep -E -- '^ *-[0-9]|(taken|returned|called) -'
      awk 'NR == FNR { whole[$1 $2] = $3; next }
           $2 != "branches" && $3 > whole[$1 $2]' whole part
      lines_run part | sort | comm -12 - with-code | comm -23 - shown
      [ "$(notes_stat "$target" functions_unmatched)" = 0 ] || echo unmatched
      # Cuts lose the lines up to the nearest call, but not most.
      [ $((2 * $(lines_run part | wc -l))) -ge "$(wc -l < shown)" ] || echo few
    } | sed "s/^/$cut: /" >> faults
  done
  check_equal "cuts on $target give only what ran" none "none$(cat faults)"
  check "--stats counts the functions cut on $target" test "$n_trimmed" -gt 3
done
check_report_tools "a trace with gaps" cortex-m4

# The notes end no block at the call of a pure function.
cat > pure.c << 'EOF'
int sink;
__attribute__ ((pure)) int look (void) { return sink; }
int main (void)
{
  sink = look ();
  sink++; /* expect-count: 0 */
}
EOF
mkdir pure
must emu_build a64 pure/app -g -ftest-coverage pure.c
must emu_trace a64 pure/app pure/app stop-at=look
fill_notes pure
expectations pure.c > expected
figures gcov pure/*.gcda > found
check_figures "trace that ends in a pure function" expected found

mkdir endless
must emu_build cortex-m4 endless/app -g -ftest-coverage \
  "$HERE/programs/firmware.c"
must emu_trace cortex-m4 endless/app endless/app stop=30000
fill_notes endless
expectations "$HERE/programs/firmware.c" > expected
figures gcov endless/*.gcda > found
check_figures "interrupts, and an endless loop without a call" expected found
