#!/bin/bash
# Branch stacks: how fast they are converted, beside "perf script" printing
# them, and how near the stacks of "perf inject" come to their trace.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
need perf linux-perf
export HOME=$WORK
# perf decodes a megabyte of trace in about a second.
BENCH_BYTES=2000000

# repeat_stacks ENTRIES SETTING...: write perf.data, with the stacks of TRACE
# over and over until there are so many entries.
repeat_stacks() {
  local each count
  each=$(($(wc -w < "$TRACE.stacks") - $(wc -l < "$TRACE.stacks")))
  {
    echo exec program
    perf_maps "$TRACE"
    for ((count = 0; count < $1; count += each)); do
      echo "replay $TRACE.stacks"
    done
  } | perfgen perf.data stacks period=2003 "${@:2}"
}

table 'Branch stacks' Entries Rounds 'File, MB' 'etm2gcda -j1 --afdo, seconds' \
  'Peak, MB' 'perf script, seconds' 'Times as fast'
trace "${WORKLOADS[0]}" branch-stacks=2003
for entries in 10000000 20000000; do
  for rounds in marked none; do
    repeat_stacks $entries "no-rounds=$([ $rounds = none ] && echo 1 || echo 0)"
    measure etm2gcda -q -j1 perf.data --afdo=out/app.afdo
    cells=("$entries" "$rounds" "$(calc 0 "$(megabytes perf.data)")"
      "$(calc 2 "$WALL")" "$PEAK")
    our_wall=$WALL
    BENCH_RUNS=1 measure sh -c 'perf script -f -i perf.data -F brstack > /dev/null'
    row "${cells[@]}" "$(calc 2 "$WALL")" "$(calc 1 "$WALL / $our_wall")"
  done
done

table 'A trace and its stacks' Workload 'Branch stacks' \
  'Overlap of the weights of functions'
for workload in "${WORKLOADS[@]}"; do
  trace "$workload" branch-stacks=2003
  perf_wrap "$TRACE" trace.data 1M
  perf inject -f --itrace=i10007il --strip -i trace.data -o stacks.data 2> errors.txt \
    || die "perf inject failed: $(< errors.txt)"
  for name in trace stacks; do
    etm2gcda -q $name.data "--image=$workload" --llvm=$name.txt 2> errors.txt
    function_weights $name.txt > $name.weights
  done
  row "$workload" "$(perf script -f -i stacks.data -F ip 2> errors.txt | wc -l)" \
    "$(overlap trace.weights stacks.weights)%"
done
