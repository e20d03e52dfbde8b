#!/bin/bash
# ETMv3 and PTM, from streams written out by their specifications.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need arm-none-eabi-gcc jq

build() {
  must arm-none-eabi-gcc -nostdlib -mthumb -Wl,-Ttext=0x1000 "-mcpu=cortex-$1" \
    -o "$2" "${@:3}" "$HERE/programs/trips.S"
}
bytes() { printf '%b' "$(printf '\\x%s' "$@")"; }
counts() { etm2gcda -q --counts=- "$@" | grep -v '^#' | cut -c5- | xargs; }

build m3 m3
build m3 stale -DSTALE
build r5 r5
build a9 a9

# A P-header is 0x80 + 4 * executed, + 0x40 if one more was not.  0d is the
# address 0x100c.  An I-sync is 08, its reason, and an address.
sync=(00 00 00 00 00 80)
first=("${sync[@]}" 08 21 01 10 00 00 cc 88 0d 88)
second=(94 0d 88)
third=("${sync[@]}" 08 01 03 10 00 00 c8 88 0d c4)
truth='00 1 02 3 04 3 06 3 08 3 0c 3 0e 3 14 3'
bytes "${first[@]}" "${second[@]}" "${third[@]}" > etm3.bin
for core in m3 r5 a9; do
  check_equal "ETMv3 with an ELF for $core" "$truth" \
    "$(counts --elf=$core etm3.bin)"
done

must etm2gcda -q --elf=m3 etm3.bin -o profile.gcda
check_equal "its branches" \
  '0x1008 0x1014 3 0x100e 0x1002 2 0x1014 0x100c 3' \
  "$(emu_branches profile.gcda | xargs)"
check_equal "its failed conditions" '0x1006 0x1006 0x100e' \
  "$(etm2gcda --elf=m3 etm3.bin --elements=range \
    | jq -r 'select(.last_executed | not).start' | xargs)"
check_exit "a stale ELF" 1 'stale does not match the trace' \
  etm2gcda --elf=stale etm3.bin
check_exit "a core of another protocol" 1 'another protocol' \
  etm2gcda --elf=m3 --core=cortex-m33 etm3.bin

# The second trip lacks its last atom, which only the I-sync can show.
bytes "${first[@]}" 94 0d 84 "${third[@]}" "${first[@]}" "${second[@]}" \
  "${third[@]}" > hole.bin
check_equal "a segment that ends in the wrong place is retracted" \
  '00 1 02 4 04 4 06 4 08 4 0c 4 0e 4 14 4' \
  "$(counts --elf=m3 hole.bin 2> /dev/null)"

# The same loss, announced by the I-sync's reason.
bytes "${first[@]}" 94 0d 84 "${third[@]/01/41}" > overflow.bin
check_exit "an overflow is reported" 0 '1 overflow' \
  etm2gcda --elf=m3 overflow.bin --counts=counts.txt
check_equal "and keeps what came before it" \
  "${truth/0e 3/0e 2}" "$(counts --elf=m3 overflow.bin 2> /dev/null)"

# The core halts at 0x2000, and the ring buffer's oldest bytes follow.
bytes "${first[@]}" 81 c0 80 80 50 02 "${second[@]}" "${second[@]}" \
  "${third[@]}" > ring.bin
check_equal "the seam of a ring buffer" \
  '00 1 02 3 04 3 06 3 08 3 0c 4 0e 4 14 3' "$(counts --elf=r5 ring.bin)"

# Context IDs of four bytes come before an I-sync's reason.
bytes "${sync[@]}" 08 44 33 22 11 21 01 10 00 00 cc 88 0d 88 "${second[@]}" \
  "${sync[@]}" 08 44 33 22 11 01 03 10 00 00 c8 88 0d c4 > context.bin
check_equal "context IDs are found" "$truth" "$(counts --elf=r5 context.bin)"
check_equal "or stated" "$truth" \
  "$(counts --elf=r5 --reg=ETMCR=0xc000 context.bin)"

# PTM has atoms for branches alone: 84 is taken, 86 is not.  Its I-sync has the
# address before the reason.
bytes "${sync[@]}" 08 01 10 00 00 21 84 0d 84 84 0d 84 \
  "${sync[@]}" 08 03 10 00 00 01 84 0d 86 > ptm.bin
check_equal "PTM" "$truth" "$(counts --elf=a9 --core=cortex-a9 ptm.bin)"
check_equal "PTM is detected" "$truth" "$(counts --elf=a9 ptm.bin)"
check_exit "PTM with a stale ELF" 1 'stale does not match the trace' \
  etm2gcda --elf=stale --core=cortex-a9 ptm.bin

# With the return stack, a return is an atom.
bytes "${sync[@]}" 08 01 10 00 00 21 84 84 84 84 84 84 \
  "${sync[@]}" 08 03 10 00 00 01 84 84 86 > stack.bin
check_equal "PTM's return stack is found" "$truth" \
  "$(counts --elf=a9 --core=cortex-a15 stack.bin)"
