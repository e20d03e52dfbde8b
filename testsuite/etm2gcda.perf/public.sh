#!/bin/bash
# Captures that others recorded give the figures that are known for them.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq
need_captures
perf=$CAPTURES/perf simpleperf=$CAPTURES/simpleperf

while read -r name kind count; do
  rm -f profile.gcda
  etm2gcda -q "$perf/perf.data.$name" -o profile.gcda 2> stderr.txt
  check_equal "$name" "$count" \
    "$(records profile.gcda "$kind" .count | awk '{ n += $1 } END { print n }')"
done << END
armv7-3.4 branch_mispredicts 694
group_desc-4.14 branch_mispredicts 6
branch-4.14 branch_mispredicts 21
weight_struct load_latency 14
END
check_equal "its latencies, of 70 to 249 cycles, are in one bucket" 10000 \
  "$(records profile.gcda load_latency .lt_256 | sort -u)"

# These count cycles.  Their samples are all reached, through compression.
while read -r name count; do
  check_exit "$name" 0 " $count samples in " etm2gcda - \
    < <(cat "$perf/$name")
done << END
fibo.compressed2.pipe.data 547
perf.data.piped.header_features_aligned-6.12 9
sleep.compressed.data 8
sleep.compressed2.data 7
END

check_exit "simpleperf: missing AUX data" 1 'no AUX data' \
  etm2gcda "$simpleperf/perf_with_missing_aux_data.data"
check_exit "simpleperf: the kernel and its modules are named" 1 \
  'vmlinux was not found' etm2gcda "$simpleperf/perf_kernel.data"
check "among them" grep -q 'msm_pm.ko was not found' stderr.txt

executables=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}
[ -f "$executables/etm_test_loop" ] || unsupported "needs the executables"

# simpleperf's own ranges have the last instruction for their end.
grep '^F' "$simpleperf/perf_inject_bolt.data" | while read -r _ from to count; do
  for ((at = 0x$from; at <= 0x$to; at += 4)); do
    printf '# etm_test_loop\n0x%x %d\n' $at "$count"
  done
done > upstream.counts
for name in perf_etm perf_with_unformatted_trace header_v0; do
  check_counts "simpleperf: $name" upstream "$simpleperf/$name.data" \
    -e "$executables/etm_test_loop"
done

# No public perf.data has ETMv3, so put a real core's frames into one.
bare=$CAPTURES/bare
sed -n 's/^\(ETM[A-Z]*\)(.*)=\(0x[0-9a-fA-F]*\).*/\1=\2/p' \
  "$bare/am243x-registers.ini" > etmv3.regs
lines 'exec zephyr' start "frames $bare/am243x-zephyr.etb" 'stop 0' \
  | must perfgen etmv3.data regs=etmv3.regs \
    "first-id=$(sed -n 's/ETMTRACEIDR=//p' etmv3.regs)"
must etm2gcda -q etmv3.data -e "$executables/zephyr.elf" --stats=stats.json
check_equal "ETMv3 in a perf.data" 354936 "$(stat_of .instructions)"
