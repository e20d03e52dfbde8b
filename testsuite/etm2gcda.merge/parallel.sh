#!/bin/bash
# The recipe of doc/merging.md, with GNU parallel on this host.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"

need parallel
export PARALLEL_HOME=$PWD/.parallel

build_modes app 1
for n in {1..12}; do
  must emu_trace a64 app "run$n" -- "$n"
done
mapfile -t described < run1.args
merge serial.gcda "${described[@]}" run*.etm

must parallel --halt now,fail=1 -j2 \
  etm2gcda -q -j1 "${described[@]}" -o '{.}.gcda' {} ::: run*.etm
rm app
printf '%s\n' run*.gcda | must parallel --halt now,fail=1 -j2 -N 5 \
  etm2gcda -q -o 'part{#}.gcda' {}
printf '%s\n' part*.gcda > parts.txt
must test "$(wc -l < parts.txt)" = 3
merge all.gcda @parts.txt

check_same "a tree of jobs gives the bytes of one run" serial.gcda all.gcda
check_equal "the loop has the trips of all runs" 78 "$(line_count all.gcda loop)"
