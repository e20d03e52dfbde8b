#!/bin/bash
# In a container the trace has no context IDs, and the switch records of "perf
# record -- COMMAND" have no CPU but by way of their sample IDs.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
for variant in 1 2; do
  build_work "app$variant" "$variant" 300
  must emu_trace a64 "app$variant" "run$variant" sync=256
done

# Both programs lie at the same addresses, and take turns on two CPUs.
lines 'exec app1' "$(perf_maps run1)" 'task 200 200' 'exec app2' \
  "$(perf_maps run2)" \
  'cpu 2' start 'trace run2.etm' 'switch 100 100' 'trace run1.etm' \
  'switch 200 200' 'trace run2.etm' 'stop 0' \
  'cpu 1' 'task 100 100' start 'trace run1.etm' 'switch 200 200' \
  'trace run2.etm' 'stop 0' > script.txt

while read -r -a settings; do
  must perfgen perf.data regs=run1.regs cpus=3 stamps "${settings[@]}" < script.txt
  check_counts "${settings[*]}" 'run1 run1 run2 run2 run2' perf.data
done << END
command=1
command=2
command=1 pipe
command=1 big-endian ete raw version=2
END
check_counts "--process" 'run1 run1' perf.data --process=app1
