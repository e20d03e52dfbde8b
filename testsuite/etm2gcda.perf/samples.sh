#!/bin/bash
# Ordinary samples give the records that awk works out from what was put in.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 100
must emu_trace a64 one one
lines 'exec one' "$(perf_maps one)" 'samples 200 0x400180 64' 'cpu 1' \
  'samples 100 0x400180 64' > script.txt

while read -r -a settings; do
  must perfgen perf.data cpus=2 "${settings[@]}" < script.txt > list.txt
  check_records "${settings[*]}" list.txt perf.data
done << END
misses
misses odd pipe zstd=83
stacks
stacks misses odd
weights=1
weights=2 odd
weights=2 stacks odd big-endian
END
check_equal "the tool header describes the machine" \
  "Test Core 1/testhost/6.1.0-test" \
  "$(gcov-dump-ext --json profile.gcda | jq -r \
    '.tool_header | [.host_cpu, .hostname, .kernel_version] | join("/")')"

must perf_wrap one trace.data 1M
check_records "trace adds no PMU record" list.txt perf.data trace.data
check_counts "and goes into the same profile" one profile.gcda

must perfgen cycles.data cpus=2 < script.txt
check_exit "samples of cycles" 0 '300 PC samples of the event cycles' \
  etm2gcda cycles.data

lines 'exec one' 'samples 20 0x7000000 64' | must perfgen nowhere.data misses \
  > nowhere.txt
check_records "an address without a mapping" nowhere.txt nowhere.data

need perf
must perfgen perf.data cpus=2 weights=2 odd < script.txt > list.txt
perf_script perf.data -G -F ip,weight,data_src \
  | awk '/LOAD/ { print "load", $NF, $(NF - 1) }' > perf.txt
check_records "perf script has our loads" perf.txt perf.data
