#!/bin/bash
# Files of GCC 4.7 and 4.8, and both layouts of Google's PMU files, in either
# byte order.  No such compiler is at hand, so the files are spelt out.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/samples.bash
. "$HERE/samples.bash"

cat > expected.txt << 'EOF'
stamp 77
01000000:   9:FUNCTION ident=5, lineno_checksum=0x00000006, cfg_checksum=0x00000007, `main' a.c:9
01410000:   3:BLOCKS 3 blocks
01430000:   3:ARCS 1 arcs
block 0: 1:0004(fall)
01450000:   8:LINES
block 1:`a.c':9, 11
01450000:   4:LINES
block 2:12
stamp 77
a3000000:   9:PROGRAM_SUMMARY checksum=0x00000abc
counts=1, runs=2, sum_all=30, run_max=20, sum_max=25
01000000:   3:FUNCTION ident=5, lineno_checksum=0x00000006, cfg_checksum=0x00000007
01a90000:   2:COUNTERS delta 1 counts
0: 4294967298
stamp 78
a3000000:  22:PROGRAM_SUMMARY checksum=0x00000001
counts=1, runs=1, sum_all=3, run_max=3, sum_max=3
counter histogram:
33: num counts=4, min counter=5, cum_counter=6
stamp 0
a5000000:  16:PMU_LOAD_LATENCY_INFO 9 24.06% 24.06% 0.01% 0.02% 0.03% 0.04% 0.05% 0.06% 0.07% 0x400123 10 2 `a.c'
a7000000:  10:PMU_BRANCH_MISPREDICT_INFO 8 0.50% 1.00% 0x400456 20 0 `long.cc'
stamp 0
a5000000:  15:PMU_LOAD_LATENCY_INFO 9 24.06% 24.06% 0.01% 0.02% 0.03% 0.04% 0.05% 0.06% 0.07% 0x400123 1 10 2 `a.c'
a7000000:   8:PMU_BRANCH_MISPREDICT_INFO 8 0.50% 1.00% 0x400456 2 20 0 `long.cc'
ad000000:   3:PMU_STRING_TABLE_ENTRY 0 a.c
ad000000:   4:PMU_STRING_TABLE_ENTRY 1 long.cc
EOF

for ORDER in big little; do
  make_old_samples
  must gcov-dump-ext -l 4.7.gcno 4.7.gcda 4.8.gcda named.gcda tagged.gcda \
    > listing.txt
  sed -E '/:magic /d; /TOOL_HEADER/,+6d; s/^[^:]*: *//; s/ $//' listing.txt \
    > actual.txt
  check_same "$ORDER-endian" expected.txt actual.txt
done

head -c -24 tagged.gcda > cut.gcda
check_exit "a file tag needs an entry" 1 \
  'cut.gcda: offset 0xb0: file tag 2 has no string table entry' \
  gcov-dump-ext cut.gcda
check "the records before that are listed" grep -q 0x400456 stdout.txt
