#!/bin/bash
# --ranges and --bolt are what "simpleperf inject" writes.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need_captures
elf=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}/etm_test_loop
[ -f "$elf" ] || unsupported "needs the executables of the public captures"

for capture in perf_etm perf_with_unformatted_trace header_v0; do
  must etm2gcda -q "--elf=$elf" "$CAPTURES/simpleperf/$capture.data" \
    --image=etm_test_loop --ranges=ranges.txt --bolt=bolt.txt
  # The last comment names the image, which was elsewhere on the device.
  for pair in ranges:perf_inject bolt:perf_inject_bolt; do
    sed "s|^// /data/.*|// IMAGE|" "$CAPTURES/simpleperf/${pair#*:}.data" \
      > expected.txt
    sed -i "s|^// .*etm_test_loop$|// IMAGE|" "${pair%:*}.txt"
    check_same "$capture: --${pair%:*}" expected.txt "${pair%:*}.txt"
  done
done
