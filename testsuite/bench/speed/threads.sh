#!/bin/bash
# The speed of a whole conversion, on one thread and two, beside OpenCSD.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

# compare TITLE FUNCTION: print the table of the conversion that FUNCTION makes.
compare() {
  local workload one_wall one_peak one_speed
  table "$1" Workload 'OpenCSD, MB/s' '-j1, MB/s' 'Times OpenCSD' \
    '-j1, instructions/s, billions' '-j2, MB/s' 'Times -j1' '-j1 peak, MB' \
    '-j2 peak, MB'
  for workload in "${WORKLOADS[@]}"; do
    trace "$workload"
    yardstick
    "$2" -j1 "$TRACE.etm"
    verify 1
    one_wall=$WALL one_peak=$PEAK one_speed=$(speed "$TRACE.etm")
    mv out one-thread
    "$2" -j2 "$TRACE.etm"
    diff -rq one-thread out >&2 || die "the outputs depend on -j"
    rm -r one-thread
    row "$workload" "$(calc 2 "$YARDSTICK")" "$one_speed" \
      "$(calc 0 "$one_speed / $YARDSTICK")" \
      "$(calc 1 "$(emu_total "$TRACE.counts") / $one_wall / 1e9")" \
      "$(speed "$TRACE.etm")" "$(calc 2 "$one_wall / $WALL")" "$one_peak" "$PEAK"
  done
}

compare 'Bare streams' convert
compare 'Bare streams, without --gcov' convert_to_profile
