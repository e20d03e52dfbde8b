#!/bin/bash
# The speed of a whole conversion with each of the trace unit's options.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

table "Options of the trace unit (${WORKLOADS[0]})" Options 'OpenCSD, MB/s' \
  '-j1, MB/s' 'Times OpenCSD' '-j1, instructions/s, billions'
for options in return-stack branch-broadcast 'timestamps cycle-counts'; do
  # shellcheck disable=SC2086 # It is a list of words.
  trace "${WORKLOADS[0]}" $options
  yardstick
  convert -j1 "$TRACE.etm"
  verify 1
  row "$options" "$(calc 2 "$YARDSTICK")" "$(speed "$TRACE.etm")" \
    "$(calc 0 "$(speed "$TRACE.etm") / $YARDSTICK")" \
    "$(calc 1 "$(emu_total "$TRACE.counts") / $WALL / 1e9")"
done
