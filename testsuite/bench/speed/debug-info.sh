#!/bin/bash
# Time and memory with much debug information.  The program is many copies of
# the interpreter, each with its own file names, and all of them run.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"

tools=$(emu_triple a64)
unit=$BENCH_CACHE/debug-unit.o

# link_copies N PROGRAM
link_copies() {
  local i
  for ((i = 1000; i < 1000 + $1; i++)); do
    sed "s|/copy-0000|/copy-$i|g" "$unit" > "copy$i.o"
    "$tools-objcopy" --redefine-sym "main=main$i" -G "main$i" "copy$i.o"
    echo "int main$i (int, char **); main$i (argc, argv);"
  done > calls.h
  printf 'int main (int argc, char **argv) {\n#include "calls.h"\n}\n' > all.c
  emu_build a64 "$2" all.c copy*.o -lm
  rm copy*.o
}

[ -f "$unit" ] || program_build javascript a64 "$unit" -O2 -g -r -nostdlib \
  -no-pie -fdebug-prefix-map={/usr/share,"$TOP_SRCDIR","$BENCH_CACHE"}=/copy-0000

table 'Debug information (-j2)' 'Debug sections, MB' 'Distinct instructions' \
  Seconds 'Peak, MB'
for wanted in 10 100; do
  TRACE=$BENCH_CACHE/debug-$wanted
  if [ ! -f "$TRACE.args" ]; then
    say "making ${TRACE##*/}"
    link_copies "$(calc 0 "$wanted / $(debug_megabytes "$unit") + 0.5")" "$TRACE"
    emu_trace a64 "$TRACE" "$TRACE" -- 1 10 > /dev/null
  fi
  BENCH_RUNS=2 convert -j2 "$TRACE.etm"
  verify 1
  row "$(calc 0 "$(debug_megabytes "$TRACE")")" \
    "$(grep -vc '^#' "$TRACE.counts")" "$(calc 1 "$WALL")" "$PEAK"
done
