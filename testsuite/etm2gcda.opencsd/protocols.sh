#!/bin/bash
# The OpenCSD engine gives the true counts of emulated ETMv3, PTM and
# speculative trace, and reports no loss in a whole capture.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a32 cortex-m4

# is_exact TARGET PROGRAM OPTION...
is_exact() {
  must emu_trace "$1" "$2" run "${@:3}" -- 10 > /dev/null
  rm -f counts.txt
  emu_decode run -q --engine=opencsd --max-loss=0 --counts=counts.txt
  check_same "$*" run.counts counts.txt
}

must emu_build a32 mixed -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
is_exact a32 mixed protocol=ptm return-stack untidy sync=128
is_exact a32 mixed protocol=etmv3 cycle-counts timestamps sync=128
must emu_build cortex-m4 tasks -Os "$EMU_PROGRAMS/tasks.c"
is_exact cortex-m4 tasks protocol=etmv3 untidy sync=128
is_exact cortex-m4 tasks speculation untidy sync=128
