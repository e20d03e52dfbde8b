#!/bin/bash
# Several images, flat binaries, copied code and both big-endian forms.  The
# stream is written out here from the two programs, packet by packet.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need arm-none-eabi-gcc
# link OUTPUT SOURCE ADDRESS FLAG...
link() {
  must arm-none-eabi-gcc -mcpu=cortex-m33 -nostdlib -o "$1" "$HERE/programs/$2.S" "-Wl,-Ttext=$3" "${@:4}"
}
link boot boot 0
link app application 0x4000

{
  printf '\0\0\0\0\0\0\0\0\0\0\0\x80\x01\x00\x04' # A-sync, Trace Info, Trace On
  printf '\x83\x04\x00\x00\x00\x00'               # 0x8, with a context
  printf '\xf7\x9b\x00\x40\x00\x00'               # BLX to 0x4000
  printf '\xe3\xf7\x9b\x06\x00\x00\x00'           # 6 E and N; BX to 0xc
  printf '\xf7\x9b\x00\x00\x00\x20'               # BLX to 0x20000000
  printf '\xe1\xf7'                               # 4 E and N; BX
} > run.etm

# loops OPTION...: print the counts of the application's loop and the copy's.
loops() {
  etm2gcda -q run.etm --counts=- "$@" 2> warnings.txt \
    | awk -v copied="$(emu_symbol cortex-m33 boot copied_loop)" \
      '$1 == "0x4002" { a = $2 } $1 == copied { b = $2 } END { print a + 0, b + 0 }'
}
copy=--copy=$(emu_symbol cortex-m33 boot routine)+8@0x20000000

# The application's first segment starts at 0, with the file's headers.
check_equal "two ELF files" '7 0' "$(loops -e boot -e app)"
check "the copy is reported as unmapped" grep -q 0x20000000 warnings.txt
check_equal "copied code" '7 5' "$(loops -e app -e boot "$copy")"
must arm-none-eabi-objcopy -O binary app app.bin
check_equal "a flat binary" '7 5' "$(loops -e boot --bin=app.bin@0x4000 "$copy")"

link moved application 0x6000
check_equal "a negative bias counts by link address" 7 \
  "$(etm2gcda -q run.etm -e boot -e moved@-0x2000 --counts=- 2> /dev/null | awk '$1 == "0x6002" { print $2 }')"
link clashing application 0x8
check_exit "two images at one address" 1 'same addresses' etm2gcda run.etm -e boot -e clashing

# Both images use the same RAM.
in_ram=("$HERE/programs/in-ram.S" '-Wl,--section-start=.ram=0x20000000,--no-warn-rwx-segments')
link ram-boot boot 0 "${in_ram[@]}" -DCODE
link data-app application 0x4000 "${in_ram[@]}"
link ram-app application 0x4000 "${in_ram[@]}" -DCODE
in_ram() { etm2gcda -q run.etm --counts=- "$@" | awk '$1 == "0x20000002" { print path, $2 } { if (/^#/) path = $2 }'; }
check_equal "data does not hide code" 'ram-boot 5' "$(in_ram -e ram-boot -e data-app)"
check_equal "two routines at one address cost no other code" '7 0' "$(loops -e ram-boot -e ram-app)"
check "and are reported" grep -q 'one of several images' warnings.txt
check_equal "a flat binary lies over an ELF file that is given later" 'app.bin 5' \
  "$(in_ram --bin=app.bin@0x20000000 -e ram-boot -e app)"

for form in -mbe8 -mbe32; do
  link big-boot boot 0 -mbig-endian $form
  link big-app application 0x4000 -mbig-endian $form
  check_equal "big-endian, $form" '7 5' "$(loops -e big-boot -e big-app "$copy")"
done
