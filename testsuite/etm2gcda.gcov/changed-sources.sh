#!/bin/bash
# A source that is not what was compiled is named, and is not used.  One that
# differs only as another system saves it is used as before.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need cortex-m4
need clang iconv
copy_in "$HERE/programs/expect/merged-cases.c" original
cp original app.c
trace cortex-m4 gcc -Os app.c
EMU_CC=$(clang_for cortex-m4) must emu_build cortex-m4 app.o -gdwarf-5 -Os -c app.c
trace cortex-m4 clang -z noexecstack app.o

# report NAME: print the figures of the program NAME with app.c as it is now.
report() {
  rm -rf "$1.cov"
  cover "$1" --include=app.c --stats=stats.json
  figures gcov "$1.cov"/*.gcda
}

for name in gcc clang; do
  report $name > $name.whole
done
rm app.c
for name in gcc clang; do
  report $name > $name.bare
  check "with $name, the source makes a difference" \
    test "$(cat $name.whole)" != "$(cat $name.bare)"
done

# is_noticed NAME WHAT: app.c has changed as WHAT says.
is_noticed() {
  report "$1" > now
  check_equal "$1: $2 is named" "1 $PWD/app.c" \
    "$(grep -c '/app.c is not the text' "$1.log") $(jq -r '.coverage.changed_sources[]' stats.json)"
  check_same "$1: $2 is not used" "$1.bare" now
}

# is_used NAME WHAT: app.c is saved as WHAT says, and is the same text.
is_used() {
  report "$1" > now
  check_same "$1: $2 gives the same report" "$1.whole" <(cat "$1.log" now)
}

sed 's|^  log_event (first);|  // A note.\n&|' original > app.c
is_noticed gcc "a source with a new comment"
is_noticed clang "a source with a new comment"
sed '/^volatile int/d' original > app.c
is_noticed gcc "a source that has lost a line"
sed 's/^      /\t/' original > app.c
is_noticed gcc "a source that was indented anew"
sed 's/second < 0/second > 0/' original > app.c
is_noticed clang "an edit that keeps the layout"
: > app.c
is_noticed gcc "an empty source"
iconv -f UTF-8 -t UTF-16 original > app.c
is_noticed gcc "a source in UTF-16"

sed 's/$/\r/' original > app.c
is_used gcc "CR LF"
is_used clang "CR LF"
tr '\n' '\r' < original > app.c
is_used gcc "CR alone"
printf '\xef\xbb\xbf' | cat - original > app.c
is_used gcc "a byte order mark"
