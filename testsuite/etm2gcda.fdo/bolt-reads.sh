#!/bin/bash
# BOLT reads --bolt, and finds the arcs that were not taken.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
bolt=/usr/lib/llvm-19/bin
need "$bolt/perf2bolt"

must emu_build a64 app -O2 -g -pie -Wl,-q "$HERE/programs/two-ways.c"
must emu_trace a64 ./app run
must emu_decode run -q --image=app --bolt=app.bolt
must "$bolt/perf2bolt" --pa -p app.bolt -o app.fdata app > perf2bolt.txt
must "$bolt/llvm-bolt" app -o again -data app.fdata -reorder-blocks=ext-tsp \
  -print-cfg -print-only=main,at_end > graphs.txt
check_equal "both ways of a test have their counts" 1 \
  "$(grep 'Successors.*count: 100)' graphs.txt | grep -c 'count: 9900)')"
check_equal "a function that is called from outside has its entries" 1 \
  "$(awk '/^Binary Function "at_end"/ { found = 1 }
          found && /Exec Count/ { print $NF; exit }' graphs.txt)"
check "the rewritten program runs" emu_run a64 ./again
