#!/bin/bash
# Time and memory to merge many trace profiles.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

N_RUNS=10
RUN_BYTES=100K

trace "${WORKLOADS[0]}"
program=$BENCH_CACHE/${WORKLOADS[0]}
for ((run = 0; run < N_RUNS; run++)); do
  emu_trace "${WORKLOADS[0]#*-}" "$program" "run$run" start=20M \
    "limit=$RUN_BYTES" -- "$run" 2000000000
  emu_decode "run$run" -q -o "run$run.gcda"
done
awk '!/^#/ { sum[$1 ""] += $2 }
  END { for (at in sum) printf "%d %s %.0f\n", length(at), at, sum[at] }' \
  run*.counts | sort -k1,1n -k2,2 | cut -d' ' -f2- > all.counts
TRACE=all

table "Merging (profiles of $(calc 1 "$(megabytes run0.gcda)") MB)" Profiles \
  Seconds 'Peak, MB'
mkdir fleet
made=0
for count in 100 1000 10000; do
  for (( ; made < count; made++)); do
    ln "run$((made % N_RUNS)).gcda" "fleet/$made.gcda"
  done
  printf '%s\n' fleet/*.gcda > list.txt
  BENCH_RUNS=1 measure etm2gcda -q "--elf=$program" @list.txt -o out/all.gcda \
    --counts=out/counts.txt
  verify $((count / N_RUNS))
  row "$count" "$(calc 1 "$WALL")" "$PEAK"
done
