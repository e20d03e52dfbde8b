#!/bin/bash
# Erased memory before, between and after dumps costs no trace and adds none.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m33
must emu_build cortex-m33 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
# Only the first dump has a sync sequence.
must emu_trace cortex-m33 app run sync=100000000 -- 60
must split -n 3 run.etm part.

erased() { head -c "$1" /dev/zero | tr '\0' '\377'; }
# same NAME EXPECTED INPUT OPTION...
same() {
  rm -f counts.txt
  etm2gcda -q --elf=app --counts=counts.txt --max-loss=0 "${@:3}"
  check_same "$1" "$2" counts.txt
}

for format in frames tpiu; do
  for size in 4 16 100 1001 70000; do
    for part in part.*; do
      wrap-trace $format 0x11:"$part" && erased $size
    done > joined.bin
    same "$format: $size bytes after each dump" run.counts joined.bin
  done
done
{ erased 3000000 && wrap-trace frames run.etm; } > late.bin
same "megabytes before the frames" run.counts late.bin
check_exit "it is mentioned" 0 '210,000 bytes of 0xff' etm2gcda --elf=app joined.bin

# A dump that stops inside a frame has lost trace, but the next one is found.
must wrap-trace frames run.etm > frames.bin
head -c 1600 frames.bin > head.bin
must etm2gcda -q --elf=app head.bin frames.bin --counts=both.counts
{ head -c 1604 frames.bin && erased 1000 && cat frames.bin; } > cut.bin
check_exit "a cut frame is a gap" 0 '1 gap' etm2gcda --elf=app cut.bin --counts=counts.txt
check_same "and both dumps are counted" both.counts counts.txt

# In a loop of one branch, each 0xff would be three more turns.
printf '\xfe\xe7' > idle.bin
printf '\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\x04\x83\0\0\0\0\0\xf7\xff\xff\xf7' > idle.etm
turns() { etm2gcda -q --bin=idle.bin@0 --core=m33 --counts=- - | sed -n 's/^0x0 //p'; }
check_equal "a few 0xff are atoms" 8 "$(turns < idle.etm)"
for size in 12 4096; do
  check_equal "bare: $size bytes after an idle loop" 8 \
    "$({ cat idle.etm && erased $size; } | turns)"
done
check_equal "bare: between two dumps" 16 "$({ cat idle.etm && erased 500 && cat idle.etm; } | turns)"
