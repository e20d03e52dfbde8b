#!/bin/bash
# A trace with nothing to count fails with the cause, and changes no output.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64

must emu_build a64 app "$HERE/programs/loop.S"
must emu_trace a64 app run sync=1G
tail -c +13 run.etm > unsynced.etm
must wrap-trace frames 0x10:unsynced.etm > unsynced.bin
must wrap-trace frames 0x14:run.etm 0x22:run.etm > two.bin
: > empty.etm
echo earlier > counts.txt

for engine in auto opencsd; do
  run=(etm2gcda --elf=app "--engine=$engine" --counts=counts.txt)
  check_exit "$engine: an empty trace" 1 'empty' "${run[@]}" - < empty.etm
  check_exit "$engine: a stream with no sync" 1 'no .*sync' \
    "${run[@]}" unsynced.etm
  check_exit "$engine: valid frames with no sync" 1 'no .*sync' \
    "${run[@]}" unsynced.bin
  check_exit "$engine: a wrong --trace-id lists the IDs" 1 \
    '(0x14|20).*(0x22|34)' "${run[@]}" --trace-id=16 two.bin
done
check_equal "the output is as it was" earlier "$(cat counts.txt)"

must etm2gcda -q --elf=app --trace-id=34 two.bin --counts=counts.txt
check_same "the right --trace-id" run.counts counts.txt
