# shellcheck shell=bash
# The seeds of the target "samples".

# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"

seeds_samples() {
  local target
  for target in a64 thumb; do
    emu_build $target sampled-$target -O2 -nostdlib \
      "$TOP_SRCDIR/testsuite/etm2gcda.samples/programs/work.c" \
      && emu_trace $target sampled-$target drawn count-only stop=20000 \
        branch-stacks=499 spe=199 pc-samples=299 \
      && perf_replay drawn stacks "$1/stacks-$target" periods period=499 \
      && perf_replay drawn pcs "$1/pcs-$target" pipe period=299 \
      && perf_replay drawn spe "$1/spe-$target" period=199 || return
  done
  perf_replay drawn stacks "$1/calls" branch-type=16 big-endian
}
