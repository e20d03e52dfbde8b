# shellcheck shell=bash
# What the tests of --profile-use share.  Source it after test.sh.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
need gcov jq

SIDE_FLAGS=(-g -fprofile-generate -ftest-coverage
  -fdump-ipa-profile-lineno-blocks-details-uid)

# prepare TARGET NAME ARGUMENT...: make the side build NAME/app, and run it for
# the true counters, which go to NAME.true.  Then build NAME.app with no
# instrumentation, and trace it to NAME.etm.  $TRACING has the emulator's options.
prepare() {
  mkdir "$2"
  must emu_build "$1" "$2/app" "${SIDE_FLAGS[@]}" "${@:3}"
  must emu_run "$1" "$2/app" > "$2.out"
  mkdir "$2.true"
  must cp "$2"/*.gcno "$2.true"
  must mv "$2"/*.gcda "$2.true"
  must emu_build "$1" "$2.app" -g "${@:3}"
  # shellcheck disable=SC2086 # TRACING is a list of words.
  must emu_trace "$1" "./$2.app" "$2" ${TRACING:-} > /dev/null
}

# estimate NAME [RUN]: write NAME's counters from the trace RUN.etm.  Leave the
# messages in NAME.log and the statistics in NAME.json.
estimate() {
  emu_decode "${2:-$1}" "--profile-use=$1" "--stats=$1.json" 2> "$1.log" \
    || must sh -c "cat $1.log; false"
}

# counts FOLDER: print what ${GCOV:-gcov} works out from FOLDER's counters, as
# "FUNCTION:LINE COUNT" for each line and "FUNCTION:LINE.N COUNT" for each arc
# of a branch.
counts() {
  "${GCOV:-gcov}" --json-format --stdout -b "$1"/*.gcda | jq -r '
    .files[].lines[] | "\(.function_name):\(.line_number)" as $place
    | "\($place) \(.count)",
      (.branches | to_entries[] | "\($place).\(.key) \(.value.count)")'
}

# compared NAME: print "PLACE TRUE-COUNT OUR-COUNT" for each line and arc.
compared() {
  paste -d ' ' <(counts "$1.true") <(counts "$1" | cut -d ' ' -f 2)
}

# left_out NAME: print "FUNCTION CAUSE" for each function that was left out.
left_out() {
  jq -r '.profile_use.left_out[] | .function + " " + .cause' "$1.json" | sort
}

# check_sound NAME: nothing that ran has 0, and no count is negative, which is
# how gcov shows a flow that is not conserved.  Functions that were left out
# are passed over.
check_sound() {
  compared "$1" > "$1.compared"
  must grep -q ' [1-9][0-9]* [1-9]' "$1.compared"
  left_out "$1" | sed 's/ .*/:/' > "$1.left-out"
  check_equal "$1: no count is negative, and nothing that ran has 0" none \
    "none$(grep -vFf "$1.left-out" "$1.compared" \
      | awk '$3 < 0 || ($2 > 0 && $3 == 0)')"
}

# check_exact WHAT NAME FUNCTION: each line and arc of FUNCTION has its true count.
check_exact() {
  check_equal "$1: each line and arc has its true count" exact \
    "$(compared "$2" | awk -v f="^$3:" '$1 ~ f { print $2 == $3 ? "exact" : $0 }' \
      | uniq)"
}

# check_accepted TARGET NAME ARGUMENT...: GCC takes NAME's counters without a
# word, and the program that it then makes prints what it did before.
check_accepted() {
  emu_build "$1" "$2/app" -fprofile-use -Wmissing-profile "${@:3}" 2> "$2.gcc"
  check_equal "$2: GCC takes the profile without a word" 0 "$?$(cat "$2.gcc")"
  check_same "$2: and the program works" "$2.out" <(emu_run "$1" "$2/app")
}
