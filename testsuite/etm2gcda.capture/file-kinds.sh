#!/bin/bash
# A file of another kind is named for what it is, as a capture and as --bin, and
# an option that cannot apply says so.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need arm-none-eabi-objcopy python3 gzip
copy_in "$TOP_SRCDIR"/doc/example/thermostat.{c,elf,etm} .
for format in ihex srec binary; do
  must arm-none-eabi-objcopy -R .data -O $format thermostat.elf firmware.$format
done
{ printf '\xef\xbb\xbf\r\n' && cat firmware.ihex; } > marked.hex
must etm2gcda -q -e thermostat.elf thermostat.etm --ranges=ranges.txt --counts=counts.txt
od -Ax -tx1 thermostat.etm > dump.txt
{ printf '\xff\xfe' && iconv -f latin1 -t utf-16le thermostat.etm; } > powershell.bin
must python3 -m zipfile -c session.sr thermostat.etm
gzip < thermostat.etm | gzip > twice.gz

while read -r file pattern; do
  check_exit "$file as a capture" 1 "$file: $pattern" etm2gcda -e thermostat.elf "$file"
  check_exit "$file as an MTB" 1 "$file: $pattern" \
    etm2gcda -e thermostat.elf --input-format=mtb "$file"
  check_exit "$file as --bin" 1 "$file: ${pattern%% more*}.*not a flat binary" \
    etm2gcda "--bin=$file@0" --core=m33 thermostat.etm
done << 'END'
thermostat.elf an ELF file
firmware.ihex Intel HEX
marked.hex Intel HEX
firmware.srec S-records
ranges.txt text
thermostat.c text
dump.txt text of hexadecimal
powershell.bin UTF-16
session.sr a ZIP archive
twice.gz compressed more than once
END

total() { etm2gcda -q "$@" --counts=actual.txt && emu_total actual.txt; }
check_equal "a flat binary is taken" "$(emu_total counts.txt)" \
  "$(total --bin=firmware.binary@0 --core=m33 thermostat.etm)"
cat thermostat.c thermostat.etm > headed.bin
check_equal "so is trace after a header of text" "$(emu_total counts.txt)" \
  "$(total -e thermostat.elf headed.bin)"

check_exit "--process on a bare stream" 0 'warning: .*--process has no effect' \
  etm2gcda -e thermostat.elf thermostat.etm --process=init
check_exit "--trace-id on a bare stream" 0 'warning: .*--trace-id has no effect' \
  etm2gcda -e thermostat.elf thermostat.etm --trace-id=2
must wrap-trace frames 2:thermostat.etm > frames.bin
check_equal "but not on frames" none "none$(etm2gcda -q -e thermostat.elf frames.bin --trace-id=2 2>&1)"
