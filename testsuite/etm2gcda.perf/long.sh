#!/bin/bash
# A capture that is too long to wait in memory gives the true counts from a file
# and from a pipe, while its maps go on changing.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64
build_work one 1 1000
build_work two 2 1000
must emu_trace a64 one one
must emu_trace a64 two two

# Reserved ID 0x7d pads the buffers, at no cost to the decoders.
must awk 'BEGIN { for (i = 0; i < 65536; i++) printf "\373ABBBBBBBBBBBBBB" }' \
  > padding.bin
runs=
for ((i = 0; i < 18; i++)); do
  for name in one two; do
    lines "cpu $((i % 2))" "exec $name" && perf_maps $name
    lines "cpu $((1 - i % 2))" start "trace $name.etm" 'stop 0' \
      'frames padding.bin' 'stop 0'
    runs+=" $name"
  done
done > script.txt

generate() { perfgen "$1" regs=one.regs cpus=2 "${@:2}" < script.txt; }
must generate perf.data
check_counts "from a file" "$runs" perf.data
rm perf.data
export TMPDIR=$PWD/none
check_counts "from a pipe, with no temporary file" "$runs" - \
  < <(generate - pipe data-first)
check_exit "one huge round needs a temporary file" 1 'set TMPDIR' \
  etm2gcda - < <(generate - pipe chunk=1G)
TMPDIR=$PWD
check_counts "and then gives the same" "$runs" - < <(generate - pipe chunk=1G)
