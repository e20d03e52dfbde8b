#!/bin/bash
# A function whose flow graph is too dense to solve still gets an estimate.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
emu_need a64

# Each state goes on to the next, or by a bit of a generator to any other.
awk 'BEGIN {
  n = 4000
  print ".global _start; .type _start, %function; _start:"
  print "mov x0, 1; mov x1, 0x4e6d; mov x3, 60000"
  for (i = 0; i < n; i++) {
    seed = (seed * 75 + 74) % 65537
    printf "s%d: madd x0, x0, x1, x1; subs x3, x3, 1; b.eq out\n", i
    printf "tst x0, 1 << 40; b.ne s%d\n", seed % n
  }
  print "b s0; out: mov x0, 0; mov x8, 93; svc 0; .size _start, . - _start"
}' > machine.s
must emu_build a64 app -nostdlib machine.s
must emu_trace a64 app run count-only spe=3
must perf_replay run spe perf.data period=3
must etm2gcda -q perf.data --bolt=bolt.txt
grep -v '^#' run.counts > true.txt
instruction_counts < bolt.txt > estimated.txt
check_at_least "its counts overlap the true ones" 88 "$(overlap true.txt estimated.txt)"
