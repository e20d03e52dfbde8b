#!/bin/bash
# The speed of each protocol and each option of a trace unit, beside OpenCSD's.
# A run is the whole process, from the ELF file to a trace profile.  Speeds are
# for each second of processor time on one thread; the gain from a second
# thread is by wall time.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

# time_trace TITLE WORKLOAD [OPTION]...: print the row for that emulated trace.
time_trace() {
  local -a described
  local one_wall rate
  trace "${@:2}"
  mapfile -t described < "$TRACE.args"
  yardstick
  BENCH_RUNS=1 convert_to_profile -j2 "$TRACE.etm"
  verify 1
  mv out/pmuprofile.gcda verified.gcda

  measure etm2gcda -q "${described[@]}" -j1 "$TRACE.etm" -o out/timed.gcda
  cmp -s verified.gcda out/timed.gcda || die "the profile depends on -j"
  one_wall=$WALL rate=$(calc 1 "$(megabytes "$TRACE.etm") / $CPU")
  measure etm2gcda -q "${described[@]}" -j2 "$TRACE.etm" -o out/timed.gcda
  row "$1" "$2" "$(calc 2 "$YARDSTICK")" "$(calc 0 "$rate")" \
    "$(calc 0 "$rate / $YARDSTICK")" "$(calc 2 "$one_wall / $WALL")" "$PEAK"
}

table 'Protocols and options' Trace Workload 'OpenCSD, MB/s' '-j1, MB/s' \
  'Times OpenCSD' '-j2, times -j1' '-j2 peak, MB'
for workload in "${WORKLOADS[@]}"; do
  time_trace ETMv4 "$workload"
done
time_trace 'ETMv4, a timestamp every four branches' javascript-a64 \
  timestamp-period=4
time_trace 'ETMv4, cycle counts' javascript-a64 timestamps cycle-counts
time_trace 'ETMv4, branch broadcast' javascript-a64 branch-broadcast
time_trace 'ETMv4, return stack' javascript-a64 return-stack
time_trace 'ETMv4, speculation of depth 1' javascript-cortex-m7 speculation
time_trace ETMv3 javascript-thumb protocol=etmv3
time_trace ETMv3 image-cortex-m4 protocol=etmv3
time_trace PTM javascript-thumb protocol=ptm
time_trace 'PTM, return stack' javascript-thumb protocol=ptm return-stack
