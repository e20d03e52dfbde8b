# shellcheck shell=bash
# What the tests of merging share.  A test sources this after test.sh.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need a64
need jq

# build_modes OUTPUT STEP OPTION...: build the program that these tests trace.
build_modes() {
  must emu_build a64 "$1" -O0 -g "-DSTEP=$2" "${@:3}" \
    "$HERE"/programs/{modes,other}.c
}

# record PROGRAM N PREFIX OPTION...: trace a run, and write PREFIX.gcda.
record() {
  must emu_trace a64 "$1" "$3" -- "$2"
  must emu_decode "$3" -q -o "$3.gcda" "${@:4}"
}

# merge OUTPUT ARGUMENT...
merge() { must etm2gcda -q -o "$@"; }

# query FILE FILTER: print what a jq filter finds in a trace profile.
query() { gcov-dump-ext --json "$1" | jq -rc "$2"; }

# line_count FILE MARK: print the count of the line with the comment MARK.
line_count() {
  local file line
  IFS=: read -r file line _ < <(grep -n "/\* $2 \*/" "$HERE"/programs/*.c)
  query "$1" "[.line_counts[] | select(.line == $line
    and (.file | endswith(\"/${file##*/}\"))) | .count] | max"
}
