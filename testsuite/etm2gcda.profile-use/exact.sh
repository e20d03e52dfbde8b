#!/bin/bash
# Where the optimised code has a branch for each test, the counters are those
# of an instrumented run.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need a64 thumb

source=$HERE/programs/visible.c
for target in a64 thumb; do
  # An IT block would hide a test.
  flags=(-O2 -fno-if-conversion -fno-if-conversion2)
  prepare "$target" "$target" "${flags[@]}" "$source"
  estimate "$target"
  counts "$target.true" > wanted
  check_same "$target: every line and arc has its true count" wanted \
    <(counts "$target")
done
check "a function was split" grep -q split.part <(nm a64.app)
check_equal "--stats counts the functions, and leaves none out" "1 1 0" \
  "$(jq -r '.profile_use | [.files, .functions_never_run, (.left_out | length)]
            | join(" ")' a64.json)"
check_accepted a64 a64 "${flags[@]}" "$source"
check "code that never ran is put apart" \
  grep -q 'text.unlikely.* never_called' <(
    emu_build a64 a64/app-visible.o -c -fprofile-use "${flags[@]}" "$source" \
      && objdump -t a64/app-visible.o)

prepare a64 twins "${flags[@]}" "$HERE/programs/twins.c"
estimate twins
check_equal "no code has a line of the second twin" none \
  "none$(readelf --debug-dump=decodedline twins.app | awk '$2 == 20')"
counts twins.true > wanted
check_same "each twin has its own counts all the same" wanted <(counts twins)

mkdir faster
must emu_build a64 faster/visible.o -c -O3 "${SIDE_FLAGS[@]}" "$source"
estimate faster a64
check_equal "a side build at -O3 takes the trace of one at -O2" \
  "$(counts a64.true | grep '^interpret')" "$(counts faster | grep '^interpret')"

# A trace that starts and stops within functions still gives a conserved flow.
for cut in 1 2 3; do
  must emu_trace a64 ./a64.app cut "start=$((9000 + 1777 * cut))" \
    "stop=$((30000 + 3001 * cut))" > /dev/null
  estimate a64 cut
  counts a64 > cut.counts
  must grep -q '^macro:.* [1-9]' cut.counts
  check_equal "cut $cut: no count is negative" none "none$(grep -e ' -' cut.counts)"
done
