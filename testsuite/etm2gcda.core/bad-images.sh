#!/bin/bash
# An image that cannot be used fails with the cause, and changes no output.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{elf,etm} .
echo earlier > out.txt
refused() {
  check_exit "$1" 1 "$2" etm2gcda thermostat.etm --counts=out.txt "${@:3}"
}

refused "no such file" 'absent.elf: No such file' --elf=absent.elf
refused "a folder" 'not a regular file' --elf=.
refused "not ELF" 'thermostat.etm: not an ELF file.*--bin' --elf=thermostat.etm
: > empty.elf
refused "an empty file" 'not an ELF file' --elf=empty.elf
# Make it x86 by its e_machine, whatever this host is.
cp thermostat.elf x86.elf
printf '\003' | dd of=x86.elf bs=1 seek=18 conv=notrunc status=none
refused "not Arm" 'x86.elf.* Arm' --elf=x86.elf
refused "another address" 'no image has the code.*0x[0-9a-f]+.*BIAS' \
  --elf=thermostat.elf@0x40000000
refused "no image" '--elf'
refused "--copy of nothing" 'no segment' --elf=thermostat.elf --copy=0x70000000+4@0

size=$(wc -c < thermostat.elf)
accepted=0
for ((cut = 5; cut < size; cut += 211)); do
  head -c $cut thermostat.elf > cut.elf
  etm2gcda --elf=cut.elf thermostat.etm --counts=out.txt 2> stderr.txt
  [ $? = 1 ] && grep -q 'cut.elf: .*is cut' stderr.txt || accepted=$((accepted + 1))
done
check_equal "an ELF file that is cut anywhere" 0 $accepted
check_equal "the output is as it was" earlier "$(cat out.txt)"
