#!/bin/bash
# A trace long enough for several jobs gives the true counts, and the same
# bytes, with any number of threads and from a pipe.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 a32 cortex-m4

# outputs FOLDER OPTION...
outputs() {
  mkdir "$1"
  emu_decode run -q "${@:2}" -o "$1/profile.gcda" --counts="$1/counts" \
    --gcov="$1/cov" --stats="$1/stats" 2> errors.txt || cat errors.txt
}

# same_at_any_j TARGET OPTION...
same_at_any_j() {
  rm -rf j1 j2 j7 piped
  must emu_trace "$1" app run limit=900K "${@:2}" -- 1000000 chain > /dev/null
  for threads in 1 2 7; do outputs j$threads -j$threads; done
  check_same "$*: counts" run.counts j1/counts
  check "$*: -j2" diff -r j1 j2
  check "$*: -j7" diff -r j1 j7
  EMU_INPUT=- outputs piped -j3 < <(cat run.etm)
  check "$*: pipe" diff -r -x stats j1 piped
}

for target in cortex-m4 a32 a64; do
  must emu_build $target app -O2 -g "$HERE/programs/mixed.c"
  same_at_any_j $target return-stack untidy beyond-opencsd sync=256 \
    overflow=20000 cycle-counts
done
same_at_any_j a64
# With one sync, no thread but the first has anywhere to start.
same_at_any_j a64 sync=1G
