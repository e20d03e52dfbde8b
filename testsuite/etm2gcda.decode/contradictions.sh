#!/bin/bash
# Both engines agree on what contradicts the code, in streams that are written
# out packet by packet.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

need arm-none-eabi-gcc jq

# assemble OUTPUT CPU ADDRESS INSTRUCTION...
assemble() {
  printf '%s\n' .syntax\ unified .thumb .global\ _start .thumb_func _start: \
    "${@:4}" > "$1.s"
  must arm-none-eabi-gcc "-mcpu=cortex-$2" -nostdlib "-Wl,-Ttext=$3" "$1.s" -o "$1"
}

# Each of these prints packets of a Cortex-M's ETMv4, as words for "stream".
E=f7 N=f6 RETURN=07
address() {
  printf '9b %02x %02x %02x 00 ' $(($1 >> 1 & 127)) $(($1 >> 8 & 255)) $(($1 >> 16))
}
sync() { echo 00 00 00 00 00 00 00 00 00 00 00 80 01 01 00 04 81 00 "$(address "$1")"; }
systick() { echo 06 1e "$(address "$1")"; }
halt() { echo 06 30 "$(address "$1")"; }
times() { for _ in $(seq "$1"); do echo "${@:2}"; done; }
stream() {
  # shellcheck disable=SC2048,SC2086 # Each argument is a list of words.
  printf '%b' "$(printf '\\x%s' $*)" > trace.etm
}

# check_counts NAME COUNTS OPTION...: each engine gives these counts.
check_counts() {
  local engine
  for engine in auto opencsd; do
    check_equal "$engine: $1" "$2" \
      "$(etm2gcda -q "--engine=$engine" trace.etm --counts=- "${@:3}" \
        --stats=$engine.json 2> /dev/null | grep -v '^#' | xargs)"
  done
}

assemble skip m33 0x100 nop 'b 1f' nop nop '1: nop' 'b 1b'
good=$(sync 0x100; echo $E $E; halt 0x108)
stream "$good $good $(sync 0x100) $N $E $E $(halt 0x108)"
check_counts "an unconditional branch must be taken" \
  '0x100 2 0x102 2 0x108 2 0x10a 2' -e skip

assemble guarded m33 0x100 'it eq' 'beq 1f' nop '1: b 1b'
stream "$(sync 0x100) $N $E $(halt 0x106)"
check_counts "unless an IT governs it" '0x100 1 0x102 1 0x104 1 0x106 1' -e guarded

assemble load m33 0x100 '1: movs r0, #1' 'ldm.w r1, {r2-r7}' 'b 1b' 'bx lr'
stream "$(sync 0x100) $E $E $(systick 0x104) $(address 0x108) $E $RETURN" \
  "$(address 0x102) $E $(halt 0x100)"
check_counts "an exception may come inside a 32-bit instruction" \
  '0x100 3 0x102 3 0x106 3 0x108 1' -e load

assemble choice m7 0x100 '1: cmp r0, #3' 'beq 2f' 'adds r1, #1' '2: b 1b'
stream "$(times 4 "$(sync 0x100) $N $E 2d 01 $E $E $(halt 0x100) 2d 01")"
counts='0x100 8 0x102 8 0x104 4 0x106 8'
check_counts "a Cortex-M7 commits" "$counts" -e choice --core=m7
check_counts "also where its depth is stated" "$counts" -e choice --core=m7 \
  --reg=TRCIDR8=1
check_equal "the fast engine takes that" 0 "$(jq .bytes_by_engine.opencsd auto.json)"
stream "$(sync 0x100) $E 30 $E $N 2e 01 $(halt 0x100) 2d 01"
check_counts "it may turn an atom round, or cancel one" \
  '0x100 1 0x102 1 0x104 1 0x106 1' -e choice --core=m7 --reg=TRCIDR8=1

# The library that ran had a NOP in place of its jump.
assemble app m33 0x100 '1: blx r0' 'b 1b'
assemble stale m33 0x8000 'b 1f' 'bx lr' '1: nop' 'b 1b'
call="$E $(address 0x8000) $E $(address 0x102) $E"
stream "$(sync 0x100) $(times 5 "$call") $(halt 0x100)"
check_counts "a stale image costs another none of its counts" '0x100 5 0x102 5' \
  -e app -e stale
check_exit "and is named" 0 'stale does not match' \
  etm2gcda -e app -e stale trace.etm --counts=counts.txt
stream "$(times 3 "$(sync 0x100) $(halt 0x100)") $(sync 0x100) $call 08" \
  "$(sync 0x102) $E $(halt 0x100)"
check_counts "a broken packet retracts the segment for every image" '0x102 1' \
  -e app -e stale
