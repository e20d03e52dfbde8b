#!/bin/bash
# The speed of wrapped streams, as a share of the bare stream's.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

# share COPIES FORMAT OPTION...: add to CELLS the share for COPIES streams,
# each of them TRACE, in one file.
share() {
  local -a streams=()
  while [ ${#streams[@]} -lt "$1" ]; do streams+=("$TRACE.etm"); done
  wrap-trace "${@:2}" "${streams[@]}" > wrapped.bin
  convert -j1 wrapped.bin
  verify "$1"
  cells+=("$(calc 0 "100 * $1 * $bare_wall / $WALL")%")
}

table 'Wrapped streams' Workload 'Bare, MB/s' Frames 'Frames, two IDs' TPIU \
  OFLOW
for workload in "${WORKLOADS[@]}"; do
  trace "$workload"
  convert -j1 "$TRACE.etm"
  bare_wall=$WALL
  cells=("$workload" "$(speed "$TRACE.etm")")
  share 1 frames
  share 2 frames
  share 1 tpiu
  share 1 oflow burst=512
  row "${cells[@]}"
done
