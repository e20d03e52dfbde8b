#!/bin/bash
# The notes of a function that never returns, or that GCC folded into another,
# are not taken for those of another compilation.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 cortex-m4

# A main that never returns, as in most firmware.
cat > endless.c << 'EOF'
volatile int turns;
int main (void)
{
  for (;;)
    turns++;
}
EOF
mkdir endless
must emu_build cortex-m4 endless/app -O0 -g -ftest-coverage endless.c
must emu_trace cortex-m4 endless/app endless/app stop=30000
fill_notes endless
check "an endless loop is counted" \
  grep -Eq '^ *[1-9][0-9]{2,}: +5:' <(listing endless)

cat > folded.c << 'EOF'
volatile int v;
static int twin (int x)
{
  v = x; v = x * 3; v = x + 7; v = 9;
  return v;
}
int api (int x)
{
  v = x; v = x * 3; v = x + 7; v = 9;
  return v;
}
int main (void)
{
  return twin (v) + twin (v + 1) + twin (v + 2) + api (v) == 0;
}
EOF
trace_noted cortex-m4 folded -Os folded.c
check_equal "GCC folds the two functions" 1 \
  "$(nm folded/app | awk '$3 ~ /^(twin|api)$/ { print $1 }' | uniq | wc -l)"
fill_notes folded
check_equal "neither is given the calls of both" "api folded twin folded" \
  "$(jq -r '.notes.problems[] | select(.function != "main")
            | .function + " " + .cause' folded/stats.json | sort | xargs)"
check "a warning names them" grep -q 'shares its code.* \(api, twin\|twin, api\)' \
  folded/log

cat > assertion.c << 'EOF'
int value = 3;
int get (int *p)
{
  if (!p)
    __builtin_unreachable ();
  return *p;
}
int main (void) { return get (&value) + get (&value) != 6; }
EOF
run_instrumented a64 assertion-oracle assertion.c
trace_noted a64 assertion assertion.c
fill_notes assertion
check_as_instrumented "an assertion without code" assertion-oracle assertion
check_equal "and it raises no doubt" "0 0" \
  "$(notes_stat assertion functions_{unmatched,uncertain})"
