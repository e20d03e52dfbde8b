#!/bin/bash
# What the trace does not settle is undecided, never guessed; and the paths that
# settle it are kept in trace profiles.  The expected outcomes follow from the
# definition of masking MC/DC.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/conditions.bash"

emu_need a64
copy_in "$HERE/programs/vectors.c" .
must emu_build a64 app -O0 -g vectors.c

# of_profiles LINE PROFILE...: print the listing of LINE for the sum of these.
of_profiles() {
  rm -rf out
  etm2gcda -q --conditions --gcov=out --gcc=15.2 --stats=stats.json "${@:2}" \
    && list_records out | grep "^$1 "
}

# The two runs take each branch of line 9 equally often.  The first shows the
# effect of b being true, and the second that of a.
must emu_trace a64 app first start-at=main -- 100 011
must emu_trace a64 app second start-at=main -- 101 010
for run in first second; do
  must emu_decode $run -q --conditions -o $run.gcda
  must emu_decode $run -q -o $run-sums.gcda
done
check_equal "paths tell the first run" '9 3 [0] [0,1]' "$(of_profiles 9 first.gcda)"
check_equal "from the second" '9 3 [1] [0,1]' "$(of_profiles 9 second.gcda)"
check_equal "and leave nothing to doubt" 0 "$(figure undecided_by_paths)"
check_equal "runs merge" '9 3 [] [0,1]' "$(of_profiles 9 first.gcda second.gcda)"
must etm2gcda -q first.gcda second.gcda -o both.gcda
check_equal "also into a profile" '9 3 [] [0,1]' "$(of_profiles 9 both.gcda)"

check_equal "sums alone settle only the last term" '9 3 [0,1] [0,1] 2' \
  "$(of_profiles 9 first-sums.gcda) $(figure undecided_by_paths)"
check_equal "but all of a tree" '11 3 [0,1,2] []' "$(of_profiles 11 first-sums.gcda)"
check_equal "a run without paths leaves in doubt what it may have covered" \
  '9 3 [1] [0,1] 1' \
  "$(of_profiles 9 second.gcda first-sums.gcda) $(figure undecided_by_paths)"
check_exit "the summary gives the remedy" 0 'decode every capture with --conditions' \
  etm2gcda --conditions --gcov=summary --gcc=15.2 first-sums.gcda

check_equal "a term that has lost its branch" '13 2 [1] [0,1]' "$(of_profiles 13 first.gcda)"
check_equal "a decision that has lost its only one" '15 1 [0] [0]' "$(of_profiles 15 first.gcda)"
check_equal "those outcomes are undecided" 5 "$(figure undecided_by_code)"

mv vectors.c moved.c
of_profiles 9 first.gcda '--include=*vectors.c' > /dev/null 2>&1
check_equal "without the source nothing is covered" "0 $(figure total)" \
  "$(figure covered) $(figure undecided)"
mv moved.c vectors.c

must emu_build a64 app -O2 -g vectors.c
must emu_trace a64 app optimised start-at=main -- 100 011
check_equal "optimised code has the decisions of its text" '9 3 [0,1,2] [0,1,2]' \
  "$(conditions optimised | grep '^9 ')"
check_equal "all of them undecided" "0 $(figure total)" \
  "$(figure covered) $(figure undecided_by_code)"

must emu_build a64 app -O0 -g "$HERE/programs/abandon.c"
must emu_trace a64 app abandon start-at=main
check_equal "an evaluation that longjmp leaves is not taken for the one around it" \
  '15 3 [0,1] [0,1,2] 2' "$(conditions abandon | grep '^15 ') $(figure undecided_by_paths)"

must emu_build a64 app -O0 -g "$HERE/programs/inlined.c"
must emu_trace a64 app inlined start-at=main
check_equal "the inlined copies of a decision add up, on its own line" \
  '8 3 [] [0,1,2]' "$(conditions inlined)"
