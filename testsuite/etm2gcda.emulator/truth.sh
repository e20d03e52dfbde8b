#!/bin/bash
# The true counts are those of QEMU's own log, taken an instruction at a time.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 a32

for target in a64 a32; do
  must emu_build $target app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
  must emu_trace $target app traced -- 10 > /dev/null
  must emu_trace $target app counted count-only -- 10 > /dev/null
  check_same "$target: count-only counts the same" traced.counts counted.counts

  # The program must not see these variables, or it would run differently.
  logging='QEMU_SINGLESTEP=1 QEMU_LOG=exec,nochain QEMU_LOG_FILENAME=log.txt'
  hidden=QEMU_SINGLESTEP,QEMU_LOG_FILENAME,QEMU_LOG,QEMU_UNSET_ENV
  EMU_ENV="$logging QEMU_UNSET_ENV=$hidden" \
    must emu_run $target app 10 > /dev/null
  awk -F/ '/^Trace/ { sub(/^0*/, "0x", $2); count[$2 ""]++ }
    END { for (at in count) print at, count[at] }' log.txt | sort > logged.txt
  grep -v '^#' traced.counts | sort > truth.txt
  check_same "$target: the counts are those of the log" logged.txt truth.txt
done
