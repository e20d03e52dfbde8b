#!/bin/bash
# Each function that ran has the counts of an instrumented run, or else is named
# in a warning and in --stats.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 thumb

# by_line FOLDER: print FUNCTION LINE N-BRANCHES COUNTS for each line.
by_line() {
  gcov --json-format --stdout -b "$1"/*.gcda | jq -r '
    .files[].lines[] | select(.function_name)
    | [.function_name, .line_number, (.branches | length),
       ([.count, .branches[].count] | tostring)] | join(" ")'
}

# check_honest NAME TARGET ARGUMENT...
check_honest() {
  run_instrumented "$2" "$1-oracle" "${@:3}"
  trace_noted "$2" "$1" "${@:3}"
  fill_notes "$1"
  # Instrumentation changes what is optimised, and so which lines there are.
  by_line "$1-oracle" > wanted
  by_line "$1" | awk '{ key = $1 " " $2 " " $3 }
                      NR == FNR { wanted[key] = $4; next }
                      key in wanted && wanted[key] != $4 { print $1 }' wanted - \
    | sort -u > "$1.wrong"
  jq -r '.notes.problems[].function' "$1/stats.json" | sort > "$1.listed"
  check_equal "$1: no function is wrong in silence" none \
    "none$(comm -23 "$1.wrong" "$1.listed")"
  grep 'warning: .*gcno' "$1/log" | grep -owFf "$1.listed" | sort > "$1.named"
  check_same "$1: warnings name those that --stats lists" "$1.listed" "$1.named"
}

check_honest Og thumb -Og "$TORTURE"
check "-Og: a switch, recursion and a call that does not return match" \
  test "$(grep -cxE 'table|fib|walk|middle' Og.listed)" = 0
check_honest O2 a64 -O2 -fno-partial-inlining "$TORTURE"
check_equal "-O2: --stats counts the unmatched" "$(wc -l < O2.listed)" \
  "$(notes_stat O2 functions_unmatched)"
check "-O2: the remedy is named" grep -q 'could not be matched.*--gcov' O2/log

sed '1i #pragma GCC optimize ("O2")' "$TORTURE" > pragma.c
check_honest pragma a64 pragma.c

# The source need not mention it.
echo '#pragma GCC optimize ("O2")' > fast.h
sed '1i #include "fast.h"' "$TORTURE" > included.c
check_honest included a64 -I"$PWD" included.c
check_same "a pragma counts for the same in a header" pragma.listed \
  included.listed

# The compiler drops a choice between values that nothing uses.
cat > hidden.c << 'EOF'
int table[2];
int choose (int *p)
{
  (void) (p ? p[1] : 0);
  return 0;
}
int main (void) { return choose (table) + choose (table) + choose (0); }
EOF
check_honest hidden a64 hidden.c
check_equal "a branch without code is uncertain, and its function is counted" \
  "2 0 1" "$(notes_stat hidden functions_{matched,unmatched,uncertain})"
