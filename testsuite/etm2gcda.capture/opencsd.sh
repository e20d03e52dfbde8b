#!/bin/bash
# The OpenCSD engine finds the settings that nobody stated, and outlives the
# input that crashes OpenCSD.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64

must emu_build a64 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
for options in return-stack 'cycle-counts timestamps context-id=9 vmid=7'; do
  # shellcheck disable=SC2086 # It is a list of words.
  must emu_trace a64 app run $options -- 40 > /dev/null
  for core in '' cortex-a76 neoverse-v2; do
    # That core has a wider VMID than the emulated one.
    [ "$core" = neoverse-v2 ] && [ "$options" != return-stack ] && continue
    rm -f counts.txt
    etm2gcda -q --elf=app --engine=opencsd ${core:+--core=$core} run.etm \
      --counts=counts.txt
    check_same "$options, core '$core'" run.counts counts.txt
  done
done

# Trace begins at a return, and an exception follows while the return stack is
# empty.  The address is in fields of 7, 7, 8 and 8 bits, from bit 2 up.
must emu_trace a64 app run return-stack sync=1000 -- 40 > /dev/null
at=0x$(aarch64-linux-gnu-objdump -d app | awk '$3 == "ret" { print $1; exit }')
at=${at%:}
{
  head -c 12 run.etm
  printf '%b' "$(printf '\\x%02x' 1 0 4 0x82 $((at >> 2 & 127)) \
    $((at >> 9 & 127)) $((at >> 16 & 255)) 0 0x30 0xf7 6 5 0x95 1)"
} > poison.etm
cat run.etm poison.etm run.etm poison.etm > damaged.etm
must emu_decode run -q --counts=twice.txt run.etm
for engine in auto opencsd; do
  EMU_INPUT=damaged.etm check_exit "$engine: the damage is reported" 0 \
    contradict emu_decode run --engine=$engine --counts=counts.txt
  read -r never excess kept < <(emu_compare twice.txt counts.txt)
  check_equal "$engine: nothing is false" '0 0' "$never $excess"
  check "$engine: decoding goes on" test "${kept%.*}" -gt 60
done

if ! emu_opencsd a64 run damaged.etm 2>&1 | grep -q crashed; then
  echo "UNSUPPORTED: this OpenCSD does not crash on the input"
else
  check "the crashes are reported" grep -q 'OpenCSD crashed 2 times' stderr.txt
  EMU_INPUT=damaged.etm emu_decode run --elements=no_sync 2> /dev/null > lost
  check_equal "--elements shows them" 2 "$(grep -c '"reason":"crash"' lost)"
fi

check_exit "settings that OpenCSD lacks are refused" 1 'data trace' \
  etm2gcda --elf=app --reg=TRCIDR0=0x28000ebf --reg=TRCCONFIGR=0x30007 run.etm
