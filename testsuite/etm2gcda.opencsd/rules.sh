#!/bin/bash
# The OpenCSD engine on streams that OpenCSD alone misreads, or takes on trust.
# They are written out here, packet by packet, for programs/loop.S.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

need arm-none-eabi-gcc jq
for place in app=0x100 other=0x4100; do
  must arm-none-eabi-gcc -mcpu=cortex-m33 -nostdlib -o "${place%=*}" \
    "$HERE/programs/loop.S" "-Wl,-Ttext=${place#*=}"
done

# at ADDRESS: print an Address packet.
at() { printf '\\x9b\\x%02x\\x%02x\\0\\0' $(($1 >> 1 & 127)) $(($1 >> 8)); }
# sync ADDRESS: print a sync, Trace Info, Trace On, a context and an address.
sync() { printf '%s' '\0\0\0\0\0\0\0\0\0\0\0\x80\x01\x01\0\x04\x81\0' "$(at "$1")"; }
# interrupt FROM TO: print an interrupt, its handler, and its return.
interrupt() { printf '%s' '\x06\x1e' "$(at "$1")$(at 0x10c)$E"'\x07' "$(at "$2")"; }
E='\xf7' N='\xf6' commit='\x2d\x01'

# decode PACKETS OPTION...
decode() {
  printf '%b' "$1" > run.etm
  etm2gcda -e app --engine=opencsd run.etm "${@:2}"
}

# counts PACKETS OPTION...: print "ADDRESS=COUNT" for all that ran.
counts() { decode "$@" -q --counts=- | awk '!/^#/ { print $1 "=" $2 }' | xargs; }

for core in m33 m7; do
  check_equal "$core: an interrupt inside a block's second instruction" \
    '0x100=3 0x102=3 0x106=3 0x10a=3 0x10c=1 0x10e=1' \
    "$(counts "$(sync 0x100)$E$(interrupt 0x104 0x102)$E$E" --core=$core)"
done
check_equal "inside the first instruction after a return" \
  '0x100=1 0x102=1 0x106=1 0x10a=1 0x10c=2 0x10e=2' \
  "$(counts "$(sync 0x100)$(interrupt 0x104 0x102)$(interrupt 0x104 0x102)$E")"
check_equal "--elements ends the range before that instruction" '0x106 2' \
  "$(decode "$(sync 0x100)$(interrupt 0x108 0x106)$E" --elements=range \
    | head -n 1 | jq -r '"\(.end) \(.count)"')"
check_exit "an interrupt beyond a branch" 1 'an exception came at an address' \
  decode "$(sync 0x100)$E$(interrupt 0x10e 0x100)$E"

check_exit "an unconditional branch at the start of a block must be taken" 1 \
  'an unconditional branch was not taken' decode "$(sync 0x120)$N$E$E"
check_equal "one in an IT block, or to the next instruction, need not be" \
  '0x120=1 0x124=1 0x126=1 0x128=1 0x12a=1' "$(counts "$(sync 0x120)$E$N$N$E")"

check_equal "a Cortex-M7 commits its atoms" '0x100=4 0x102=4 0x106=4 0x10a=4' \
  "$(counts "$(sync 0x100)$E$E$commit$E$E$commit" --core=m7)"
check_equal "--elements reads those too" 4 \
  "$(decode "$(sync 0x100)$E$E$commit$E$E$commit" --core=m7 --elements=range | wc -l)"
check_exit "another core's commit needs the depth" 1 TRCIDR8 \
  decode "$(sync 0x100)$E$E$commit$E" --core=m33

# The image "other" is contradicted between two visits to "app".
good=$(sync 0x100)$E$E$E$E$E$E
mixed=$(sync 0x12a)$E$(at 0x4120)$N$E$E$(at 0x12c)$E
must decode "$good$good$mixed" -q -e other --counts=counts.txt --stats=stats.json 2> /dev/null
check_equal "only the image that is contradicted loses its counts" \
  '1 0x12a 1 0x12c 1' \
  "$(grep -c '^#' counts.txt) $(grep '^0x12\|^0x41' counts.txt | xargs)"
must decode "$good$good$mixed"'\x0a' -q -e other --counts=counts.txt 2> /dev/null
check_equal "a bad packet costs every image the segment" 0 \
  "$(grep -c '^0x12\|^0x41' counts.txt)"
