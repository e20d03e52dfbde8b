#!/bin/bash
# Generated Arm SPE gives the records that awk works out from what was put in,
# and perf reads the same samples from it.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 1
build_work two 2 1
map() { echo "mmap 0x400000 0x401000 0 $1 $(build_id "$1")"; }

# Two processes share their addresses, and one moves to another CPU.
lines 'exec one' "$(map one)" 'task 200 200' 'exec two' "$(map two)" \
  'task 100 100' start 'samples 400 0x400180 64' 'switch 200 200' \
  'samples 300 0x4001c0 32' 'stop 0' 'cpu 1' start 'samples 200 0x4001c0 32' \
  'stop 0' > script.txt

while read -r -a settings; do
  must perfgen perf.data cpus=2 "${settings[@]}" < script.txt > list.txt
  check_records "${settings[*]}" list.txt perf.data
  grep ' 4001[c-f]' list.txt > two.txt
  check_records "${settings[*]}: one image" two.txt perf.data --image=two
done << END
spe=1
spe=2 timeless
spe=3 pipe odd
spe=2 snapshot=1M
END
check_records "--process" two.txt perf.data --process=two

lines 'kmap 0xffff800008000000 0xffff800009000000 0 [kernel.kallsyms]_text -' \
  'exec one' start 'samples 50 0xffff800008001000 16' 'stop 0' \
  | must perfgen kernel.data spe=3 per-thread | sed 's/ffff80000800//' > kernel.txt
check_records "the kernel's, in a missing image" kernel.txt kernel.data

# The cut record is a load that has its latency but not its end.
lines 'exec one' "$(map one)" start 'samples 20 0x400180 64' \
  'hex b08001400000000080490098640071' 'stop 4' start \
  'samples 20 0x400180 64' 'stop 0' | must perfgen cut.data spe=1 > cut.txt
check_records "a record that is cut is dropped" cut.txt cut.data

lines round round | cat script.txt - | must perfgen twice.data cpus=2 spe=2 \
  snapshot=1M > twice.txt
check_exit "snapshots that may overlap" 0 'may be counted twice' \
  etm2gcda twice.data

need perf
for settings in spe=1 spe=2; do
  must perfgen perf.data cpus=2 "$settings" < script.txt > list.txt
  {
    perf_script perf.data --itrace=f -F ip,weight | awk '{ print "load", $2, $1 }'
    perf_script perf.data --itrace=b -F ip | awk '{ print "miss", $1 }'
  } | sort > perf.txt
  sort list.txt > sorted.txt
  check_same "$settings: perf script has the same samples" sorted.txt perf.txt
  check_records "$settings: and so our records" perf.txt perf.data
done
