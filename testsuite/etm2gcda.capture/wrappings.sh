#!/bin/bash
# An emulated stream gives its true counts in each wrapping, with no option.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m33
need jq

must emu_build cortex-m33 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
must emu_trace cortex-m33 app run sync=1000 -- 100
must emu_trace cortex-m33 app other sync=700 -- 30

# same NAME EXPECTED INPUT OPTION...
same() {
  rm -f counts.txt
  etm2gcda -q --elf=app --counts=counts.txt "${@:3}"
  check_same "$1" "$2" counts.txt
}

for form in bare frames 'frames itm=1' 'swo itm=1 burst=3' tpiu 'tpiu sync=1' \
  'tpiu half-syncs=1' 'tpiu half-syncs=9 itm=1' 'swo half-syncs=5' dstream \
  'dstream half-syncs=7' oflow 'oflow signature=on itm=1 burst=900'; do
  # shellcheck disable=SC2086 # It is a list of words.
  must wrap-trace $form run.etm > wrapped.bin
  same "$form" run.counts wrapped.bin
  format=${form%% *}
  same "$form, stated, through a pipe" run.counts \
    "--input-format=${format/swo/frames}" <(cat wrapped.bin)
done

# A cut that spoils only the first sync leaves what the stream has after that.
tail -c +13 run.etm > later.etm
must etm2gcda -q --elf=app later.etm --counts=later.counts
for form in swo 'tpiu half-syncs=6' oflow; do
  for skip in $(seq 33 48); do
    # shellcheck disable=SC2086 # It is a list of words.
    wrap-trace $form "skip=$skip" run.etm \
      | etm2gcda -q --elf=app - --counts=- | cmp -s later.counts - \
      || echo "$skip"
  done > wrong.txt
  check_equal "$form: a start at any byte of a frame" 0 "$(wc -l < wrong.txt)"
done

# A wrapped ETB holds the last 4 KiB.  Its first sync is one of the stream's.
must wrap-trace frames run.etm > frames.bin
tail -c 4096 frames.bin > etb.bin
must etm2gcda -q --elf=app etb.bin --counts=etb.counts --stats=stats.json
kept=$(jq '.bytes_by_engine.fast - .bytes_skipped' stats.json)
check "a wrapped ETB loses at most one sync period" test "$kept" -gt 2700
tail -c "$kept" run.etm > tail.etm
same "a wrapped ETB counts as the clean stream does" etb.counts tail.etm

must etm2gcda -q --elf=app run.etm other.etm --counts=both.counts
for format in frames tpiu dstream oflow; do
  must wrap-trace $format itm=1 2:run.etm 0x6f:other.etm > two.bin
  same "$format: two IDs add up" both.counts two.bin
  same "$format: --trace-id picks one" other.counts two.bin --trace-id=0x6f
done
check_exit "ITM is mentioned" 0 'skipped ID 0x01 .*ITM' \
  etm2gcda --elf=app two.bin
check_exit "a wrong --trace-id lists the IDs" 1 \
  'ID 0x03.*0x01 .*ITM.*0x02 .*ETMv4.*0x6f .*ETMv4' \
  etm2gcda --elf=app --trace-id=3 two.bin
check_exit "a wrong --input-format says what was seen" 1 \
  'no sync sequence.*--input-format' \
  etm2gcda --elf=app --input-format=oflow frames.bin

{ head -c 3000000 /dev/zero && cat frames.bin; } > late.bin
same "a buffer that opens with megabytes of zeros" run.counts late.bin

# Linux puts a barrier where it has lost trace.
{
  head -c 4096 frames.bin
  printf '\xff\xff\xff\x7f%.0s' 1 2 3 4
  cat etb.bin
} > barrier.bin
head -c 4096 frames.bin > head.bin
must etm2gcda -q --elf=app head.bin etb.bin --counts=parts.counts
check_exit "a barrier is a gap" 0 '1 gap' \
  etm2gcda --elf=app barrier.bin --counts=counts.txt
check_same "and nothing is counted across it" parts.counts counts.txt

for format in tpiu oflow; do
  must wrap-trace $format holes=3 hole-size=15 run.etm > holes.bin
  check_exit "$format: lost bytes are reported" 0 'damaged|contradict' \
    etm2gcda --elf=app holes.bin --counts=counts.txt
  read -r never _ kept < <(emu_compare run.counts counts.txt)
  check_equal "$format: and mark nothing falsely" 0 "$never"
  check "$format: and the rest is counted" test "${kept%.*}" -ge 60
done
