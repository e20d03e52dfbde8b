#!/bin/bash
# Small dumps share what the decoder has learnt.  Their counts still add up,
# and each is judged by its own contradictions.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64

# multiply N FILE: print the counts of FILE, multiplied by N.
multiply() { awk -v n="$1" '!/^#/ { printf "%s %.0f\n", $1, $2 * n }' "$2"; }

source=$HERE/programs/mixed.c
must emu_build a64 app -O2 -g "$source"
must emu_trace a64 app run limit=200K -- 1000000 > /dev/null
must emu_decode run -q -o run.gcda

# Together they are long enough for the memo of chunks, even on two threads.
dumps=(run.etm run.etm run.etm run.etm run.gcda run.etm run.etm)
multiply 8 run.counts > want.txt
for threads in 1 2; do
  must emu_decode run -q -j$threads --counts=all.txt "${dumps[@]}"
  multiply 1 all.txt > got.txt
  check_same "-j$threads: the counts add up" want.txt got.txt
done

must wrap-trace bare holes=5 run.etm > holes.etm
EMU_INPUT=holes.etm emu_decode run -q -o holes.gcda 2> alone.txt
check_exit "a damaged dump among sound ones is named" 0 \
  'holes.etm.*contradict' emu_decode run -q --counts=mixed.txt run.etm holes.etm
check_same "in the words that it has alone" alone.txt stderr.txt
must emu_decode run -q --counts=apart.txt run.gcda holes.gcda
check_same "and is counted once" apart.txt mixed.txt

sed 's/next () % 60/next () % 61 + 0x12345 * (sink == 77)/' "$source" > new.c
must emu_build a64 rebuilt -O2 -g new.c
must emu_trace a64 rebuilt stale -- 40 > /dev/null
check_exit "sound dumps do not hide one of another build" 1 \
  'stale.etm.*does not match the trace' \
  emu_decode run --counts=stale.txt run.etm run.etm stale.etm
