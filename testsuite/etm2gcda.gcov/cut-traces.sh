#!/bin/bash
# A trace that is cut, or has gaps, gives no negative count and no line that
# did not run; and lcov, genhtml and gcovr take it as they take a whole one.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need cortex-m4
need lcov genhtml gcovr

# reports NAME: make both HTML reports of NAME.cov, without a complaint.
reports() {
  {
    lcov -q --rc lcov_branch_coverage=1 -c -d "$1.cov" -o "$1.info" \
      && genhtml -q --branch-coverage -o "$1.lcov" "$1.info" \
      && gcovr -r . --html-details "$1.html" --json-summary "$1.json" "$1.cov"
  } 2>&1 | grep -v '^Subroutine .* redefined' > "$1.complaints"
  cat "$1.complaints"
  [ ! -s "$1.complaints" ] && [ -s "$1.lcov/index.html" ] && [ -s "$1.html" ]
}

# disagreements FIGURES: print what lcov 2 would call inconsistent: a line that
# ran though none of its branches did or the reverse, and a function without its
# first line.
disagreements() {
  awk '$2 == "count" { count[$1] = $3 }
       $2 == "branches" { taken[$1] = $NF }
       $2 == "calls" { first[$1] }
       END { for (at in taken) if (!taken[at] != !count[at]) print at
             for (at in first) if (!(at in count)) print at }' "$1"
}

# check_reports NAME: both tools take it, and count the lines that gcov does.
check_reports() {
  check "$1: lcov, genhtml and gcovr" reports "$1"
  check_equal "$1: lines, branches and functions agree" none \
    "$(disagreements "$1.figures")none"
  check_equal "$1: they count the same lines" \
    "$(lines_run "$1.figures" | wc -l | sed p | xargs)" \
    "$(grep -c '^DA:[0-9]*,[1-9]' "$1.info") $(jq .line_covered "$1.json")"
}

# within WHOLE PART: no figure of PART is negative or above that of WHOLE, and
# PART has some lines that ran, but not all.
within() {
  awk 'NR == FNR { whole[$1 " " $2] = $3; next }
       / -/ || ($2 != "branches" && $3 > whole[$1 " " $2]) { print; bad = 1 }
       END { exit bad }' "$1" "$2" \
    && [ -n "$(lines_run "$2")" ] \
    && [ "$(lines_run "$2" | wc -l)" -lt "$(lines_run "$1" | wc -l)" ]
}

# unseen NAME: print the lines that NAME's report calls run, though none of
# their code is in the trace.  Labels and the heads of functions have no code.
unseen() {
  awk '/^0x/ { print $1 }' "$1.counts" | arm-none-eabi-addr2line -s -e O0 \
    | sed 's/ .*//' > seen
  grep -nE '^[a-z]|^ *(case [0-9]+|default):$' torture.c \
    | sed 's/:.*//; s/^/torture.c:/' >> seen
  lines_run "$1.figures" | grep -vxFf seen
}

# part NAME PROGRAM OPTION...: the figures of a part of a run.
part() {
  must emu_trace cortex-m4 "./$2" "$1" "${@:3}" > /dev/null
  cover "$1"
  figures gcov "$1.cov"/*.gcda > "$1.figures"
}

cp "$TORTURE" torture.c
must emu_build cortex-m4 O0 -g -O0 torture.c
must emu_build cortex-m4 O2 -g -O2 torture.c
part O0 O0
check_reports O0

part head O0 stop=5000
part tail O0 start=9000
part gaps O0 start=3000 stop-at=middle overflow=60 sync=64
for name in head tail gaps; do
  check "$name: within the whole" within O0.figures $name.figures
  check_equal "$name: no line without code in the trace" none \
    "$(unseen $name)none"
done
check_reports gaps

part optimised O2 start=3000 stop-at=middle overflow=60 sync=64
must test -n "$(lines_run optimised.figures)"
check_equal "optimised: nothing negative, and only lines of the whole" none \
  "$(grep ' -' optimised.figures)$(comm -13 <(lines_run O0.figures | sort) \
    <(lines_run optimised.figures | sort))none"
check_reports optimised
