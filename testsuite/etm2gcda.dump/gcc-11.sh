#!/bin/bash
# On GCC 11's files, with lengths in words, the listing is gcov-dump's.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/compare.bash
. "$HERE/compare.bash"
need gcc-11 gcov-dump-11

build_c gcc-11
compare_dumps "GCC 11" gcov-dump-11 '' '' -lp
