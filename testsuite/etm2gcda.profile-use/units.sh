#!/bin/bash
# Several units of C++, with and without link-time optimisation: templates that
# units share, static functions that they do not, thunks and exceptions.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need a64

sources=("$HERE"/programs/shapes{,-main}.cc)
for name in plain lto; do
  flags=(-O2)
  [ $name = plain ] || flags+=(-flto)
  prepare a64 $name "${flags[@]}" "${sources[@]}"
  estimate $name
  check_sound $name
  check_equal "$name: each copy of a static function has its own counts" \
    "$(counts $name.true | grep record)" "$(counts $name | grep record)"
  check_equal "$name: main has its true counts, with those of its handler" \
    "$(counts $name.true | grep -E '^main:[0-9]+ ')" \
    "$(counts $name | grep -E '^main:[0-9]+ ')"
  # GCC may take either unit's copy of a template.
  check_equal "$name: each unit has all the calls of a template" "54 54" \
    "$(for data in "$name"/*.gcda; do
      gcov --json-format --stdout "$data" \
        | jq '.files[].functions[] | select(.name | test("clamped")).execution_count'
    done | xargs)"
  read -ra advised < <(sed -n 's/.*Compile with //p' $name.log)
  check_accepted a64 $name "${flags[@]}" "${sources[@]}" "${advised[@]}"
done

# The counters of a call are its total, a 1, the callee's ident and its calls.
need gcov-dump
check "a callee that was inlined on a guess is counted" grep -Eq \
  ': 30 1 [0-9]+ 30 $' <(gcov-dump -l plain/app-shapes.gcda)

check_equal "methods that ran without code of their own are left out" \
  "_ZNK6square4areaEi unseen _ZNK6square4nameEv unseen" \
  "$(left_out plain | grep _ZNK | xargs)"

# A unit of another program is nothing that never ran.
echo 'int elsewhere (int n) { return n + 1; }' > other.c
must emu_build a64 plain/other.o -c -O2 "${SIDE_FLAGS[@]}" other.c
estimate plain
check "a unit that the program lacks gets no file" test ! -e plain/other.gcda
check "and is named" grep -qx 'elsewhere not-linked' <(left_out plain)

rm plain/app-shapes-main.gcno
estimate plain
check "a unit that the side build lacks is named" \
  grep -q 'warning: .*side build lacks, such as main' plain.log
