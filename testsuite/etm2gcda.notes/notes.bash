# shellcheck shell=bash
# What the tests of --notes share.  Source it after test.sh.

# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$TOP_SRCDIR/testsuite/etm2gcda.gcov/coverage.bash"

# trace_noted TARGET FOLDER ARGUMENT...: build FOLDER/app with its notes beside
# it, and trace it to FOLDER/app.etm.
trace_noted() {
  mkdir -p "$2"
  trace "$1" "$2/app" -ftest-coverage "${@:3}"
}

# fill_notes FOLDER OPTION...: write the .gcda files and FOLDER/stats.json, and
# leave the messages in FOLDER/log.
fill_notes() {
  emu_decode "$1/app" "--notes=$1" "--stats=$1/stats.json" "${@:2}" 2> "$1/log" \
    || must sh -c "cat $1/log; false"
}

# run_instrumented TARGET FOLDER ARGUMENT...: build and run FOLDER/app with
# --coverage.  TARGET is a Linux one.
run_instrumented() {
  mkdir -p "$2"
  must emu_build "$1" "$2/app" --coverage "${@:3}"
  must emu_run "$1" "$2/app" > "$2/app.out"
}

# listing FOLDER [GCOV]: print all that gcov says of FOLDER's .gcda files: each
# line, call and branch, in order.
listing() {
  "${2:-gcov}" --stdout -b -c "$1"/*.gcda 2>&1 | grep -v '^ *-: *0:'
}

# notes_stat FOLDER NAME...: print those members of "notes" in --stats.
notes_stat() {
  jq -r '[.notes[$ARGS.positional[]]] | join(" ")' "$1/stats.json" --args "${@:2}"
}

# check_as_instrumented NAME ORACLE-FOLDER FOLDER [GCOV]
check_as_instrumented() {
  listing "$2" "${4:-}" > "$2.listing"
  listing "$3" "${4:-}" > "$3.listing"
  must grep -Eq '^ *[1-9][0-9]*:' "$2.listing"
  check_same "$1" "$2.listing" "$3.listing"
}

# check_report_tools NAME FOLDER: lcov, genhtml and gcovr take FOLDER as it is.
# This leaves FOLDER.info and FOLDER.json.
check_report_tools() {
  need lcov genhtml gcovr
  lcov -q --rc lcov_branch_coverage=1 -c -d "$2" -o "$2.info" 2> complaints \
    && genhtml -q --branch-coverage -o "$2.html" "$2.info" 2>> complaints
  check_equal "$1: lcov and genhtml succeed" 0 \
    "$?$(grep -E 'WARNING|ERROR' complaints)"
  gcovr --filter '/.*' --json-summary "$2.json" "$2" 2> complaints
  check_equal "$1: gcovr succeeds" 0 "$?$(cat complaints)"
}
