#!/bin/bash
# The files of other releases give the values that their own gcov-dump gives.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"
# shellcheck source=testsuite/etm2gcda.dump/compare.bash
. "$HERE/compare.bash"

# Where gcov-dump 15 and 16 are wrong: they have no names for the true and
# false flags of arcs, and they call path counters "ior".
amends='s/(:00[01][0-9a-f])[(a-z,]*\)/\1/g; s/(01b30000:.*) ior /\1 paths /'

for major in $(gcc_versions ""); do
  mkdir "$major" && cd "$major" || exit 1
  flags=() options=('' -l -lp) filter=
  if [ "$major" -ge 15 ]; then
    flags=(-fcondition-coverage -fpath-coverage)
    options=('' -p -l -lr -ls) filter=$amends
  fi
  # 15 does not know the record of paths at all.
  [ "$major" != 15 ] || filter+='; s/PATHS.*/UNKNOWN/'

  build_c "$(gcc_tool "$major" gcc)" "${flags[@]}"
  build_cxx "$(gcc_tool "$major" g++)"
  compare_dumps "GCC $major" "$(gcc_tool "$major" gcov-dump)" "$filter" \
    "${options[@]}"
  if [ "$major" -ge 15 ]; then
    check "GCC $major has conditions" grep -q 'block 6: 4$' listing.txt
    check "GCC $major has paths" grep -q 'PATHS 174 paths' listing.txt
    gcov-dump-ext -l ./*.gcno ./*.gcda > unsorted.txt
    check "GCC $major has values to sort" \
      test "$(cksum < unsorted.txt)" != "$(cksum < listing.txt)"
  fi
  cd ..
done
