#!/bin/bash
# --ranges and --bolt are what "simpleperf inject" writes.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need_captures
elf=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}/etm_test_loop
[ -f "$elf" ] || unsupported "needs the executables of the public captures"

# The image was elsewhere on the device, and BOLT itself refuses comments.
sed 's|^// /data/.*|// IMAGE|' "$CAPTURES/simpleperf/perf_inject.data" \
  > expected-ranges.txt
grep -v '^//' "$CAPTURES/simpleperf/perf_inject_bolt.data" > expected-bolt.txt

for capture in perf_etm perf_with_unformatted_trace header_v0; do
  must etm2gcda -q "--elf=$elf" "$CAPTURES/simpleperf/$capture.data" \
    --image=etm_test_loop --ranges=ranges.txt --bolt=bolt.txt
  sed -i 's|^// .*etm_test_loop$|// IMAGE|' ranges.txt
  check_same "$capture: --ranges" expected-ranges.txt ranges.txt
  check_same "$capture: --bolt" expected-bolt.txt bolt.txt
done
