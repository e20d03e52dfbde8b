#!/bin/bash
# A ring gives the same as its records in order, and records that contradict the
# code are not counted.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m0
need jq
program=$HERE/../etm2gcda.decode/programs/mixed.c
must emu_build cortex-m0 app -O2 "$program"
must emu_trace cortex-m0 app run protocol=mtb -- 3

mtb=(etm2gcda --elf=app --input-format=mtb)
# same NAME EXPECTED-RECORDS ARGUMENT...
same() {
  rm -f actual.txt
  must "${mtb[@]}" -q "$2" --ranges=expected.txt
  "${mtb[@]}" -q "${@:3}" --ranges=actual.txt
  check_same "$1" expected.txt actual.txt
}
filled() { head -c "$2" /dev/zero | tr '\0' "$1"; }

# MASK is 6, for 1 KiB, and the ring is the fourth KiB of its SRAM.
master=--reg=MASTER=0x80000006
tail -c 1024 run.etm > last.mtb
for next in 0 8 520 1016; do
  { tail -c $next last.mtb && head -c $((1024 - next)) last.mtb; } > ring.bin
  position=--reg=POSITION=$((0xc00 + next + 4))
  same "a ring that wraps at $next" last.mtb ring.bin $master "$position"
done
check_exit "a wrap is mentioned" 0 'only the last 128 records' "${mtb[@]}" ring.bin $master "$position"
{ filled Z 3072 | tr Z '\200' && cat ring.bin && filled '\200' 100; } > sram.bin
same "a dump of all the SRAM" last.mtb sram.bin $master "$position"
head -c 400 last.mtb > first.mtb
same "before the wrap, old records are left out" first.mtb last.mtb $master --reg=POSITION=400
for fill in '\0' '\377'; do
  { cat first.mtb && filled $fill 624; } > padded.bin
  same "records, then the fill $fill" first.mtb padded.bin --max-loss=0
done

check_exit "one register is not enough" 1 'needs both' "${mtb[@]}" ring.bin $master
check_exit "a dump that is too short" 1 'ring has 1,024 bytes.*file has 400' \
  "${mtb[@]}" first.mtb $master "$position"
check_exit "the largest MASK" 1 'ring has 34,359,738,368 bytes' \
  "${mtb[@]}" ring.bin --reg=MASTER=31 "$position"
check_exit "an empty ring" 1 'MTB is empty' "${mtb[@]}" ring.bin $master --reg=POSITION=0xc00
check_exit "a cut record" 0 'cut after 3 bytes' "${mtb[@]}" <(head -c 403 last.mtb)
check_exit "records without the option" 1 'give --input-format=mtb' etm2gcda --elf=app run.etm
must etm2gcda -q --elf=app --core=m0plus run.etm --counts=counts.txt
check_same "--core=m0plus implies the format" run.counts counts.txt

# One record in 512 is missing.
must split -b 4096 run.etm part.
tail -q -c +9 part.* > holes.mtb
check_exit "missing records are reported" 0 'contradict the code' \
  "${mtb[@]}" holes.mtb --counts=counts.txt
read -r never _ kept < <(emu_compare run.counts counts.txt)
check_equal "and mark nothing falsely" 0 "$never"
check "and the rest is counted" test "${kept%.*}" -ge 95
check_exit "words out of step" 1 'does not match the trace' "${mtb[@]}" <(tail -c +5 run.etm)
must emu_build cortex-m0 other -O1 "$program"
check_exit "another build" 1 'does not match the trace' \
  etm2gcda --elf=other --input-format=mtb run.etm
