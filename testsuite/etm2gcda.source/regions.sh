#!/bin/bash
# Code that runs from RAM has its counts and its lines, however the linker
# describes it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need cortex-m4
need python3 gcov jq
copy_in "$HERE/programs/regions.c" .

must emu_build cortex-m4 gnu.elf -O0 -g regions.c \
  -Wl,--section-start=.itcm=0x100000,--section-start=.sram=0x20000000
must emu_trace cortex-m4 gnu.elf run
mapfile -t registers < <(grep -v '^--elf' run.args)

# convert ELF: write counts.txt, and print how often some lines ran.
convert() {
  rm -rf cov counts.txt
  etm2gcda -q -e "$1" "${registers[@]}" run.etm --counts=counts.txt --gcov=cov \
    --include=regions.c \
    && gcov -jt cov/regions.gcda | jq -r '[.files[].lines[]
      | select(.line_number | IN(10, 11, 18)) | "\(.line_number):\(.count)"]
      | sort | join(" ")'
}

# try NAME ELF
try() {
  check_equal "$1: the lines" "10:30 11:11 18:30" "$(convert "$2")"
  check_equal "$1: the counts" "$(grep -v '^#' run.counts)" \
    "$(grep -v '^#' counts.txt)"
}
try "a segment for each region" gnu.elf

# GCC's section (".data") puts a function where nothing is marked as code.
must arm-none-eabi-objcopy --set-section-flags .sram=alloc,load,data,contents \
  gnu.elf data.elf
try "code in a section of data" data.elf

must python3 "$HERE/programs/join-segments.py" gnu.elf armlink.elf
try "one segment for all, as from armlink" armlink.elf
check_equal "each section of code has its bytes" present \
  "$(source-dump code armlink.elf | cut -d' ' -f2 | sort -u)"

# IAR leaves the section of a __ramfunc empty, for start-up code to fill.
must arm-none-eabi-objcopy --dump-section .sram=ram.bin gnu.elf unused.elf
must python3 "$HERE/programs/empty-section.py" gnu.elf 0x20000000 iar.elf
check_exit "code without bytes is named" 0 'fast runs at 0x20000000.*objcopy' \
  source-dump discarded iar.elf
check_equal "and is not taken for discarded" 0 "$(grep -c regions.c stdout.txt)"
must arm-none-eabi-objcopy --set-section-flags .sram=alloc,load,code,contents \
  --update-section .sram=ram.bin iar.elf filled.elf 2> /dev/null
try "with a dump of RAM put in, as the manual shows" filled.elf
