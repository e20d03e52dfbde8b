#!/bin/bash
# The speed of a whole conversion, on one thread and two, beside OpenCSD.  The
# speed of a shared host drifts, so each round times all of them once, and each
# figure is the median over the rounds.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"
rounds=$((2 * BENCH_RUNS + 1))
BENCH_RUNS=1

# time_both FUNCTION: print the figures of the conversion that FUNCTION makes.
time_both() {
  local one_wall one_peak size
  size=$(megabytes "$TRACE.etm")
  "$1" -j1 "$TRACE.etm"
  verify 1
  one_wall=$WALL one_peak=$PEAK
  mv out one-thread
  "$1" -j2 "$TRACE.etm"
  diff -rq one-thread out >&2 || die "the outputs depend on -j"
  rm -r one-thread
  echo "$(calc 2 "$YARDSTICK") $(calc 0 "$size / $one_wall")" \
    "$(calc 0 "$size / $one_wall / $YARDSTICK")" \
    "$(calc 1 "$(emu_total "$TRACE.counts") / $one_wall / 1e9")" \
    "$(speed "$TRACE.etm") $(calc 2 "$one_wall / $WALL") $one_peak $PEAK"
}

# print_medians TITLE FUNCTION
print_medians() {
  local workload column
  local -a cells
  table "$1" Workload 'OpenCSD, MB/s' '-j1, MB/s' 'Times OpenCSD' \
    '-j1, instructions/s, billions' '-j2, MB/s' 'Times -j1' '-j1 peak, MB' \
    '-j2 peak, MB'
  for workload in "${WORKLOADS[@]}"; do
    cells=()
    for column in {1..8}; do
      cells+=("$(cut -d' ' -f"$column" "$workload.$2" | sort -n \
        | sed -n "$((rounds / 2 + 1))p")")
    done
    row "$workload" "${cells[@]}"
  done
}

for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  for ((round = 0; round < rounds; round++)); do
    yardstick
    time_both convert >> "$workload.convert"
    time_both convert_to_profile >> "$workload.convert_to_profile"
  done
done
print_medians 'Bare streams' convert
print_medians 'Bare streams, without --gcov' convert_to_profile
