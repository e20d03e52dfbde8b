#!/bin/bash
# Every view of a trace profile of format 1 shows what its recipe put in.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need jq

copy_in "$HERE/data/format-1.gcda" p.gcda
bash "$HERE/data/format-1.bash" > remade.gcda
check_same "the sample is what its recipe makes" p.gcda remade.gcda

must gcov-dump-ext -l p.gcda > listing.txt
sed -E 's/^p.gcda: *//; s/ crc32=.*//' listing.txt > actual.txt
cat > expected.txt << 'EOF'
data:magic `gcda':version `407*'
stamp 0
e1000000:   1:TRACE_FORMAT version=1
a9000000:  23:PMU_TOOL_HEADER
host_cpu: Neoverse-N1
hostname: board
kernel_version: 6.1.0
column_header: the columns
column_description: what they
mean
full_header: made up
ad000000:   6:PMU_STRING_TABLE_ENTRY 0 programs/sum.c
ad000000:   6:PMU_STRING_TABLE_ENTRY 1 /gone/util.h
a5000000:  15:PMU_LOAD_LATENCY_INFO 3 75.00% 75.00% 66.66% 33.33% 0.00% 0.00% 0.00% 0.00% 1.50% 0x1008 1 7 0 `programs/sum.c'
a5000000:  15:PMU_LOAD_LATENCY_INFO 1 25.00% 100.00% 0.00% 0.00% 0.00% 0.00% 0.00% 100.00% 98.50% 0xffff800000002000 0 0 0 (no source)
a7000000:   8:PMU_BRANCH_MISPREDICT_INFO 4294967295 100.00% 100.00% 0x1010 1 6 3 `programs/sum.c'
e3000000:   6:TRACE_STATS 2 statistics
bytes_read: 4096
overflows: 2
e5000000:  15:TRACE_IMAGE `sum' build_id=0123456789abcdef, code_hash=0xfedcba9876543210, instructions=18000000006, unmapped_atoms=0
e5010000:  21:TRACE_RANGES 3 ranges
0x1000-0x1014 A32: 1
0x1008-0x1014 A32: 5999999999
0x1014-0x101c T32: 1
e5030000:  12:TRACE_BRANCHES 2 branches
0x1010 -> 0x1008: 5999999999
0x101a -> outside: 1
e5050000:   4:TRACE_FAILED_CONDITIONS 1 addresses
0x100c: 2
e5070000:  20:TRACE_SAMPLES 4 sums
0x1008 latency_sum: 30
0x1008 loads_lt_10: 2
0x1008 loads_lt_32: 1
0x1010 mispredicts: 5000000000
e5090000:  32:TRACE_ADDRESS_MAP 4 rows
0x1000-0x1008 `programs/sum.c':6 stmt
0x1008-0x100c `programs/sum.c':7 stmt
0x100c-0x1014 `programs/sum.c':6.3
0x1014-0x101c `/gone/util.h':40 stmt
e5000000:  13:TRACE_IMAGE `[kernel]' build_id=none, code_hash=0x0000000000000000, instructions=0, unmapped_atoms=9, missing
e5070000:  10:TRACE_SAMPLES 2 sums
0xffff800000002000 latency_sum: 1970
0xffff800000002000 loads_ge_1024: 1
e7000000:  25:TRACE_LINE_COUNTS 5 lines
`programs/sum.c':6: 1
`programs/sum.c':6.3: 6000000000
`programs/sum.c':7: 6000000000
`programs/sum.c':9: 0
`/gone/util.h':40: 1
e9000000:   1:TRACE_CHECKSUM
EOF
check_same "the listing has every record" expected.txt actual.txt

# check_json NAME EXPECTED FILTER
check_json() {
  check_equal "JSON $1" "$2" "$(gcov-dump-ext --json - < p.gcda | jq -c "$3")"
}
check_json "has the header" '["trace-profile",1,"board",2]' \
  '[.kind, .format, .tool_header.hostname, .stats.overflows]'
check_json "has ranges and branches" '["0x1008","A32",5999999999,null]' \
  '.images[0] | [(.ranges[1] | .start, .isa, .count), .branches[1].to]'
check_json "groups an address's sums" \
  '{"address":"0x1008","latency_sum":30,"loads_lt_10":2,"loads_lt_32":1}' \
  '.images[0].samples[0]'
check_json "resolves file tags" '["/gone/util.h","/gone/util.h"]' \
  '[.line_counts[4].file, .images[0].address_map[3].file]'
check_json "has PMU records" '[[66.66,"programs/sum.c"],[0,null],3]' \
  '[(.load_latency[] | [.lt_10, .file]), .branch_mispredicts[0].discriminator]'

cat > expected.txt << 'EOF'
        -:    0:Source:programs/sum.c
        -:    0:Data:p.gcda
        -:    0:Counts:of each line's busiest instruction, not coverage
      PMU:    0: the columns
      PMU:    0: what they
      PMU:    0: mean
        -:    1:/* The source that data/format-1.gcda speaks of.  */
        -:    2:int
        -:    3:sum (const int *values, long n)
        -:    4:{
        -:    5:  int total = 0;
6000000000:    6:  for (long i = 0; i < n; i++)
  PMU BRM:    6: count: 4294967295 self: 100.00% addr: 0x1010
6000000000:    7:    total += values[i];
   PMU_LL:    7:       3 75.00% 75.00% 66.66% 33.33% 0.00% 0.00% 0.00% 0.00% 1.50% 0x1008
        -:    8:  if (total < 0)
    #####:    9:    return 0;
        -:   10:  return total;
        -:   11:}
EOF
gcov-dump-ext --annotate --include='*.c' --source-dir="$HERE" p.gcda > actual.txt
check_same "--annotate has gcov's layout" expected.txt actual.txt

check_exit "absent source is a warning" 0 'util.h: No such file.*--prefix-map' \
  gcov-dump-ext --annotate p.gcda
check "its counts are still shown" grep -qF '  1:   40:/*EOF*/' stdout.txt
check "so is a sample without source" \
  grep -q 'PMU_LL:    0: .* 0xffff800000002000$' stdout.txt
seq 50 > util.h
check_equal "--prefix-map finds moved source" '        1:   40:40' \
  "$(gcov-dump-ext --annotate --include='*.h' --prefix-map=/gone=. p.gcda \
    | grep -v ' -:')"
check_exit "as in etm2gcda, it matches whole names" 0 ' /gone/util.h: No such' \
  gcov-dump-ext --annotate --prefix-map=/go=/other p.gcda
check_equal "and a pattern matches a base name or a folder" \
  'programs/sum.c /gone/util.h' \
  "$(gcov-dump-ext --annotate --include=sum.c --include=gone p.gcda 2> /dev/null \
    | sed -n 's/.*0:Source://p' | xargs)"
seq 5 > util.h
check_exit "source that has shrunk is a warning" 0 'util.h is shorter' \
  gcov-dump-ext --annotate --prefix-map=/gone=. p.gcda

cat > expected.txt << 'EOF'
p.gcda: hottest lines (2 of 3)
  busiest insn  source
    6000000000  programs/sum.c:6: for (long i = 0; i < n; i++)
    6000000000  programs/sum.c:7: total += values[i];

p.gcda: slowest loads, by share of all latency (2 of 2)
       samples    share            address    cycles  source
             1   98.50% 0xffff800000002000    1970.0  (no source) in [kernel]
             3    1.50%             0x1008      10.0  programs/sum.c:7: total += values[i];

p.gcda: worst branches, by mispredicts (1 of 1)
   mispredicts    share            address  source
    5000000000  100.00%             0x1010  programs/sum.c:6: for (long i = 0; i < n; i++)

EOF
gcov-dump-ext --top=2 --source-dir="$HERE" p.gcda > actual.txt
check_same "--top ranks with exact counts" expected.txt actual.txt
