#!/bin/bash
# Two programs at one address, on several CPUs, give their true counts in every
# form that perf and simpleperf write.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 300
build_work two 2 300
must emu_trace a64 one one sync=256 context-id=100
must emu_trace a64 two two sync=256 context-id=201

# The second runs in a thread of a child, and both move from CPU to CPU.  The
# first has exited before the last of its trace is saved.
{
  lines 'cpu 1' 'exec one' && perf_maps one
  lines 'fork 200 200' 'cpu 2' 'task 200 200' 'exec two' && perf_maps two
  lines 'fork 200 201' 'cpu 3' 'task 200 201' 'roam two.etm 300'
  lines 'task 100 100' 'roam one.etm 700' exit
} > script.txt

while read -r -a settings; do
  must perfgen perf.data regs=one.regs cpus=4 "${settings[@]}" < script.txt
  check_counts "${settings[*]}" 'one two' perf.data
done << END
version=0
version=1
version=2
version=2 hw-ids
version=1 hw-ids
version=2 hw-ids sink-size=2
ete
ete raw
ete raw version=2 hw-ids
raw chunk=100
raw chunk=100 data-first
stamps version=2
pipe
pipe raw chunk=100
zstd=81
zstd=83 pipe
zstd=1
zstd=1 raw
mmap-ids
big-endian
snapshot=64K
END
check_equal "each CPU is a stream" "cpu 0,cpu 1,cpu 2,cpu 3" \
  "$(stat_of '[.streams[].name] | sort | join(",")')"
check_counts "the same through OpenCSD" 'one two' perf.data --engine=opencsd
check_counts "file mode from a pipe" 'one two' - < <(cat perf.data)
check_counts "pipe mode from a pipe" 'one two' - \
  < <(perfgen - regs=one.regs cpus=4 pipe zstd=81 < script.txt)
check_counts "two inputs add up" 'one two one two' perf.data perf.data

# Two CPUs share a sink, which the last to stop empties.
{
  lines 'exec one' && perf_maps one
  lines start 'cpu 1' 'task 201 201' 'exec two' && perf_maps two
  lines start 'mix two.etm one.etm 0' 'stop 0'
} | must perfgen shared.data regs=one.regs cpus=2
check_counts "a shared sink" 'one two' shared.data

must emu_trace a64 one plain sync=256
for settings in '' 'ete raw' 'version=2 hw-ids'; do
  # shellcheck disable=SC2086 # The settings are words.
  { lines 'exec one' && perf_maps plain && lines 'roam plain.etm 300' exit; } \
    | must perfgen thread.data regs=plain.regs cpus=4 per-thread timeless \
      $settings
  check_counts "per thread: ${settings:-framed}" plain thread.data
done

perf_has_opencsd || unsupported "needs a perf with OpenCSD"
must perf_wrap plain thread.data 300
check_equal "perf script has the thread's total" "$(total plain.counts)" \
  "$(perf_script thread.data --itrace=i1i -F ip | wc -l)"
for settings in version=0 version=1 'ete raw'; do
  # shellcheck disable=SC2086 # The settings are words.
  must perfgen perf.data regs=one.regs cpus=4 stamps $settings < script.txt
  perf_script perf.data --itrace=i1i -F ip,dso \
    | awk '{ gsub(/[()]/, ""); print "# " $2; print "0x" $1, 1 }' > perf.counts
  check_counts "perf script has our counts: $settings" perf perf.data
done
