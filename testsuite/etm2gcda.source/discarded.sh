#!/bin/bash
# Functions that the linker discarded are not laid over the code at address 0.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need arm-none-eabi-gcc ld.lld llvm-dwarfdump
# The judge reads a build whose source never had the dead functions.

echo 'volatile int sink;' > data.c
cat > dead.c << 'END'
extern volatile int sink;
#ifdef DEAD
void dead_twin_elsewhere (void) { sink = 4; }
#endif
END
echo 'void reset (void);
__attribute__ ((section (".vectors"))) void (*const vectors[16]) (void)
  = { 0, reset };' > table.c
printf '%s\n' '.section .vectors, "ax"' .thumb start: nop nop nop nop nop nop \
  nop 'b start' > start.S

lld_with_tombstones() {
  ld.lld -z 'dead-reloc-in-nonalloc=.debug_*=0xffffffff' "$@"
}

# try NAME LINKER OPTION...
try() {
  local dead
  for dead in -UDEAD -DDEAD; do
    rm -f ./*.o
    must arm-none-eabi-gcc "${BARE[@]}" -mthumb -mcpu=cortex-m4 -O1 -g \
      -ffunction-sections $dead -c data.c dead.c zero.c "${@:3}"
    must "$2" --gc-sections -e reset -T zero.ld -o app$dead ./*.o
  done
  must grep -q dead_large app-DDEAD
  ask_addr2line app-UDEAD
  check_stacks "$1" app-DDEAD
  # GNU ld drops the DWARF too of an object that it keeps nothing of.
  source-dump discarded app-DDEAD | grep -v 'elsewhere\|dead\.c' > discarded.txt
  check_equal "$1: the discarded functions" \
    "dead_large dead_twin_after dead_twin_before" \
    "$(sed -n 's/^function //p' discarded.txt | sort | xargs)"
  check_equal "$1: their lines" "9 10 11 15 16 17 18 30 31 32" \
    "$(sed -n 's/^row .*://p' discarded.txt | sort -nu | xargs)"
}

try "a C function at 0, DWARF 5" arm-none-eabi-ld -gdwarf-5
must grep -qx at_zero expected.txt
check_equal "a discarded function has no code" \
  "abstract dead_large abstract dead_twin_after abstract dead_twin_before function at_zero function reset" \
  "$(source-dump units app-DDEAD | awk '/zero.c:/ { print $1, $2 }' | sort | xargs)"

must arm-none-eabi-objcopy --strip-all --keep-section='.debug*' app-DDEAD bare
check_exit "without symbols, twins at 0 are a warning" 0 'warning: .*address 0' \
  source-dump lines bare <<< 0
check_equal "and that code has no line" '??:0' "$(tail -n 1 stdout.txt)"

try "a C function at 0, DWARF 2" arm-none-eabi-ld -gdwarf-2
try "a C function at 0, lld" ld.lld -gdwarf-4
try "tombstones of -1" lld_with_tombstones -gdwarf-5
try "a vector table at 0" arm-none-eabi-ld table.c
try "assembly at 0" arm-none-eabi-ld start.S
must grep -q start.S expected.txt

# Turn DW_AT_language into an unknown attribute, since TI's assembler has none.
must arm-none-eabi-gcc -g -c start.S
must arm-none-eabi-objcopy --dump-section .debug_abbrev=abbrev start.o
must sed -i 's/\x13\x05/\x7f\x05/' abbrev
must arm-none-eabi-objcopy --update-section .debug_abbrev=abbrev start.o
must arm-none-eabi-ld --gc-sections -e reset -T zero.ld -o nameless ./*.o
must test "$(llvm-dwarfdump start.o | grep -c DW_AT_language)" = 0
check_stacks "assembly at 0 that names no language" nameless

# The headers of a shared object are at 0, in its executable segment.
need aarch64-linux-gnu-gcc
for dead in -UDEAD -DDEAD; do
  must aarch64-linux-gnu-gcc -nostdlib -O0 -g -ffunction-sections $dead -pie \
    -Wl,--gc-sections,-e,reset -o pie$dead data.c zero.c
done
ask_addr2line pie-UDEAD
check_stacks "a position-independent program" pie-DDEAD
