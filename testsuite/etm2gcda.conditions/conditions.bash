# shellcheck shell=bash
# What the tests of --conditions share.  A listing has a line for each decision:
# its line, its number of terms, and the terms whose true and false outcomes are
# not covered, as in "12 3 [0] [1,2]".

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
need jq

# list_by_gcov GCOV GCDA: print the listing that a gcov of GCC 14 or later finds.
list_by_gcov() {
  "$1" --conditions -j -t "$2" | jq -r '.files[].lines[] | .line_number as $line
    | .conditions[]
    | "\($line) \(.count / 2) \(.not_covered_true) \(.not_covered_false)"' | sort -n
}

# list_records FOLDER: print the listing of the one unit in FOLDER.  Debian's
# gcov is too old for conditions, so this reads the records as gcov does.
list_records() {
  { gcov-dump-ext --json "$1"/*.gcno && gcov-dump-ext --json "$1"/*.gcda; } \
    | jq -rs -f "$HERE/records.jq" | sort -n
}

# conditions PREFIX OPTION...: print the listing of an emulated run.
conditions() {
  rm -rf out
  emu_decode "$1" -q --conditions --gcov=out --gcc=15.2 --stats=stats.json "${@:2}" \
    && list_records out
}

# figure NAME: print one of the figures of conditions in stats.json.
figure() { jq ".coverage.conditions.$1" stats.json; }
