#!/bin/bash
# What real cores and buffers put around good trace does not get it retracted.
# The streams are written out here, packet by packet.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need arm-none-eabi-gcc jq
must arm-none-eabi-gcc -mcpu=cortex-m33 -nostdlib -o app \
  "$HERE/programs/application.S" -Wl,-Ttext=0x4000

sync='\0\0\0\0\0\0\0\0\0\0\0\x80\x01\x00' # A-sync, Trace Info
start='\x83\x00\x40\x00\x00\x00'          # 0x4000, with a context
trips='\xff'                              # Three E atoms
on='\x04'                                 # Trace On

# expect NAME COUNT PACKETS [OPTION]: after three trips of the loop come PACKETS, and
# the loop has run COUNT times in all.
expect() {
  printf '%b' "$sync$on$start$trips$3" > run.etm
  check_equal "$1" "$2" "$(etm2gcda -q -e app run.etm --counts=- "${@:4}" 2>&1 \
    | awk '$1 == "0x4002" { print $2 } /contradict/')"
}

unseen='\x9b\x20\x50\x00\x00' # 0x5040
expect "a sync of an idle unit" 6 "$sync$unseen$on$start$trips"
expect "with a context packet" 6 "$sync$unseen\x81\x00$on$start$trips"
expect "with a marked timestamp and an event" 6 \
  "$sync$unseen\x88\x02\x11\x71$on$start$trips"
expect "before the unit is disabled" 6 \
  "$sync$unseen\x00\x03$sync$on$start$trips"
expect "a reset, whose address is unknown" 6 "\x06\x03$unseen$start$trips"
expect "likewise for OpenCSD" 6 "\x06\x03$unseen$start$trips" --engine=opencsd
expect "a cut packet, and then padding" 3 '\x06\x05\x9b\x20\0\0\0\0\0\0\0\0'

printf '%b' "$sync$on$start$trips\x06\x05$unseen$start$trips" > run.etm
check_exit "any other exception must fit the code" 1 'an exception came' \
  etm2gcda -e app run.etm
printf '%b' "$sync$on$start$trips$sync$unseen\x81\x00$trips" > run.etm
check_exit "so must the sync of a busy unit" 1 'had not reached' \
  etm2gcda -e app run.etm

printf '%b' "$sync$on$start\xe3\xf7$sync$start$on" > run.etm
for engine in auto opencsd; do
  must etm2gcda -q -e app run.etm --engine=$engine -o profile.gcda
  check_equal "a sync gives a return's target as trace goes off, engine $engine" \
    '0x4006 0x4000 1' "$(emu_branches profile.gcda | grep ^0x4006)"
done

# The boot loader calls the application, whose return comes from the stack
# although a Trace Info packet stands before its atom.
must arm-none-eabi-gcc -mcpu=cortex-m33 -nostdlib -o boot \
  "$HERE/programs/boot.S" -Wl,-Ttext=0
printf '%b' "$sync$on\x83\x04\0\0\0\0\xf7\x9b\x00\x40\0\0\xe3" \
  "$sync\xdb\x83\x00\x40\0\0\0\xe3" > run.etm
check_equal "a return between a sync and its address" 14 \
  "$(etm2gcda -q -e boot -e app run.etm --reg=TRCCONFIGR=0x1001 --counts=- \
    | awk '$1 == "0x4002" { print $2 }')"

must arm-none-eabi-gcc -mcpu=cortex-m7 -nostdlib -o app \
  "$HERE/programs/application.S" -Wl,-Ttext=0x4000
expect "a Cortex-M7 commits its atoms" 6 "\x2d\x01$trips\x2d\x01"
printf '%b' "$sync$on$start$trips\x2e\x02" > run.etm
check_exit "a cancel of two needs the depth" 1 TRCIDR8 etm2gcda -e app run.etm
