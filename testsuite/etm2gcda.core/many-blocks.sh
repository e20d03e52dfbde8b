#!/bin/bash
# Counts stay true when the tables fill up and are emptied on the way.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64
must emu_build a64 app -nostdlib "$HERE/programs/many-blocks.S"
for options in sync=4096 return-stack; do
  must emu_trace a64 app run $options
  # Eight threads have the smallest tables.
  must emu_decode run -q -j8 --counts=small.txt -o small.gcda
  must emu_decode run -q -j1 -o large.gcda
  check_same "$options: counts" run.counts small.txt
  check_same "$options: ranges and branches" large.gcda small.gcda
done
