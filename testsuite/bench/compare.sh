#!/bin/bash
# Show which outputs differ between this build and another, such as the last
# release's.  A change that only moves or renames code must show none.
#
#   BUILD_DIR=build testsuite/bench/compare.sh OTHER-ETM2GCDA [CACHE]
#
# The inputs are the traces that "make bench-coverage" left in CACHE, and the
# public captures if they are at hand.

set -uo pipefail
shopt -s nullglob
export LC_ALL=C
BUILD_DIR=$(realpath "${BUILD_DIR:-build}")
other=$(realpath "${1:?name the etm2gcda to compare with}")
cache=$(realpath "${2:-$BUILD_DIR/bench/coverage/cache}")
captures=$(realpath -m "${ETM2GCDA_CAPTURES:-$(dirname "$0")/../../../shared/captures}")
work=$BUILD_DIR/bench/compare
same=0 different=0

# convert FOLDER TOOL ARGUMENT...: keep all that TOOL writes and says in FOLDER.
# Both tools run in a folder of one name, since outputs may hold that name.
convert() {
  rm -rf "$1" "$work/run" && mkdir -p "$work/run/notes" || return
  [ -z "$notes" ] || cp "$notes" "$work/run/notes"
  (
    cd "$work/run" || exit
    "${@:2}" -o profile --counts=counts --stats=stats 2> messages
    echo "status $?" >> messages
  )
  mv "$work/run" "$1"
}

# compare NAME ARGUMENT...
compare() {
  convert "$work/other" "$other" "${@:2}"
  convert "$work/this" "$BUILD_DIR/bin/etm2gcda" "${@:2}"
  if diff -rq "$work/other" "$work/this" > "$work/differences"; then
    same=$((same + 1))
  else
    different=$((different + 1))
    echo "$1: $(sed -E 's/.*\/(\S+) differ$/\1/' "$work/differences" | head -n 9 | xargs)"
  fi
}

mkdir -p "$work"
for trace in "$cache"/*/*/program.etm; do
  folder=${trace%/*}
  notes=$(compgen -G "$folder/*.gcno")
  compare "${folder#"$cache"/}" "--elf=$folder/program" "$trace" --gcov=gcov \
    --afdo=afdo --llvm=llvm --bolt=bolt --ranges=ranges ${notes:+--notes=notes}
done
notes=
while read -r capture; do
  compare "${capture#"$captures"/}" "$capture"
done < <(find "$captures" -name snapshot.ini -o -type f \
  \( -path '*/bare/*' -o -path '*/perf/*' -o -path '*/simpleperf/*' \) | sort)

echo "$same inputs give the same bytes, and $different do not"
[ $different = 0 ] && [ $same -gt 0 ]
