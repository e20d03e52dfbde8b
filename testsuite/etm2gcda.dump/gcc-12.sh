#!/bin/bash
# On GCC 12's files the listing is gcov-dump's, byte for byte.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/compare.bash
. "$HERE/compare.bash"
# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$HERE/records.bash"
need gcc-12 g++-12 gcov-dump-12 objcopy

build_c gcc-12
build_cxx g++-12
objcopy -I binary -O binary --reverse-bytes=4 counters.gcda big-endian.gcda
{
  head -c 32 counters.gcda
  UNIT=1
  emit "$(record 0xb5000000 "$(words 1)")" "$(record 0xb5010000 '')" \
    "$(record 0x12345678 "$(words 2 3)")" "$(record 0x01000000 '')"
  tail -c +33 counters.gcda
} > odd-tags.gcda

compare_dumps "C and C++" gcov-dump-12 '' '' -l -p -r -lp -lr -pr -lpr
for text in artificial 'all zero' placeholder swapped UNKNOWN invalid fake; do
  check "the files show '$text'" grep -q "$text" actual.txt
done
