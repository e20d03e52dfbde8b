#!/bin/bash
# --ranges is what "simpleperf inject" writes.  --bolt has its branches and its
# counts of instructions, in ranges that are joined.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need_captures
elf=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}/etm_test_loop
[ -f "$elf" ] || unsupported "needs the executables of the public captures"

# expand FILE: print FILE's branches within the image, and the count of each
# instruction.
expand() {
  python3 - "$1" << 'EOF'
import collections, sys
counts = collections.Counter()
for kind, *words in (line.split() for line in open(sys.argv[1]) if line[0] in "FB"):
    if kind == "F":
        for address in range(int(words[0], 16), int(words[1], 16) + 1, 4):
            counts[address] += int(words[2])
    elif words[0] != "0":
        print(*words)
print(sorted(counts.items()))
EOF
}

# The image was elsewhere on the device.
sed 's|^// /data/.*|// IMAGE|' "$CAPTURES/simpleperf/perf_inject.data" \
  > expected-ranges.txt
expand "$CAPTURES/simpleperf/perf_inject_bolt.data" > expected-bolt.txt

for capture in perf_etm perf_with_unformatted_trace header_v0; do
  must etm2gcda -q "--elf=$elf" "$CAPTURES/simpleperf/$capture.data" \
    --image=etm_test_loop --ranges=ranges.txt --bolt=bolt.txt
  sed -i 's|^// .*etm_test_loop$|// IMAGE|' ranges.txt
  check_same "$capture: --ranges" expected-ranges.txt ranges.txt
  expand bolt.txt > expanded.txt
  check_same "$capture: --bolt" expected-bolt.txt expanded.txt
done
