# shellcheck shell=bash
# The fuzzers' first inputs, made from our own programs and fixtures.  Source
# this with BUILD_DIR and TOP_SRCDIR set and the tools on PATH.  seeds_TARGET
# FOLDER puts valid inputs of that target in FOLDER, and leaves scratch files
# in the current one.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/etm2gcda.dump/samples.bash
. "$TOP_SRCDIR/testsuite/etm2gcda.dump/samples.bash"

SEED_SOURCE=$TOP_SRCDIR/testsuite/fuzz/programs/seed.c
SEED_RUNS='a64 a32 thumb'

# Make the program and the trace of each of SEED_RUNS, once.
seed_traces() {
  local target
  [ ! -f thumb.etm ] || return 0
  for target in $SEED_RUNS; do
    emu_build "$target" "$target" -O2 -g -nostdlib -fomit-frame-pointer \
      "$SEED_SOURCE" || return
  done
  emu_trace a64 a64 a64 sync=256 untidy timestamps cycle-counts context-id=7 \
    && emu_trace a32 a32 a32 sync=256 branch-broadcast overflow=200 \
    && emu_trace thumb thumb thumb sync=256 return-stack
}

for seeds in "$TOP_SRCDIR"/testsuite/fuzz/seeds/*.bash; do
  # shellcheck source=/dev/null
  . "$seeds"
done
