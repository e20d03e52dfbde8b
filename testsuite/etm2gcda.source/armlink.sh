#!/bin/bash
# The DWARF that armlink and TI's linker leave, made here with other linkers.
# addr2line is misled by it too, so it reads a build that has the same code and
# sound DWARF.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need clang ld.lld arm-none-eabi-gcc

# A discarded function has the range from 0 to 0, which ends its unit's list.
echo 'volatile int sink;' > data.c
cat > more.c << 'END'
extern volatile int sink;
#ifdef DEAD
void dead_first (void) { sink = 5; }
#endif
void tick (void) { sink++; }
void tock (void) { sink--; }
END
for version in 3 4; do
  for dead in -UDEAD -DDEAD; do
    must clang "${BARE[@]}" --target=thumbv7em-none-eabi -O1 -gdwarf-$version \
      -ffunction-sections $dead -c data.c zero.c more.c
    must ld.lld --gc-sections -e reset -u tick -u tock -Ttext=0x8000 \
      -z 'dead-reloc-in-nonalloc=.debug_*=0' -o app$dead data.o zero.o more.o
  done
  ask_addr2line app-UDEAD
  "$ADDR2LINE" -e app-DDEAD < addresses.txt > misled.txt
  must grep -qx '??:0' misled.txt
  check_stacks "lists of ranges that are cut short, DWARF $version" app-DDEAD
  check_equal "only what was discarded is listed so, DWARF $version" \
    "dead_first dead_large dead_twin_after dead_twin_before" \
    "$(source-dump discarded app-DDEAD | sed -n 's/^function //p' | sort | xargs)"
done

# Discarded functions get an address in the midst of a live one.
for dead in -UDEAD -DDEAD; do
  must clang "${BARE[@]}" --target=thumbv7em-none-eabi -O1 -gdwarf-5 \
    -ffunction-sections $dead -c data.c zero.c more.c
  must ld.lld --gc-sections -e reset -u tick -u tock -Ttext=0x8000 \
    -z 'dead-reloc-in-nonalloc=.debug_*=0x8004' -o app$dead data.o zero.o more.o
done
ask_addr2line app-UDEAD
check_stacks "discarded code that lies over live code" app-DDEAD

# A function has lost its literal pool to its neighbour, and its DWARF has not.
cat > pools.S << 'END'
	.syntax unified
	.thumb
	.macro	function name
	.section .text.\name, "ax"
	.type	\name, %function
\name:
	.endm

	function first
	movs	r0, #1
	bx	lr
	.fill	POOL
	.size	first, . - first

	function second
	movs	r0, #2
	movs	r1, #2
	movs	r2, #2
	bx	lr
	.size	second, . - second
END
echo 'int third (int n) { return n * 3; }' > third.c
cat > pools.ld << 'END'
SECTIONS
{
  .first 0x8000 : { *(.text.first) }
  .second 0x8004 : { *(.text.second) }
  .third 0x800c : { *(.text) }
}
END
for pool in 0 4; do
  must clang "${BARE[@]}" --target=thumbv7em-none-eabi -O1 -gdwarf-4 -DPOOL=$pool \
    -c pools.S third.c
  must arm-none-eabi-ld -T pools.ld --no-check-sections -e 0x8000 -o pool$pool \
    pools.o third.o 2> /dev/null
done
cp pool0 merged
for section in .debug_{info,line,ranges}; do
  must llvm-objcopy --dump-section "$section=part" pool4 unused
  must llvm-objcopy --update-section "$section=part" merged
done
code_addresses pool0 > addresses.txt
"$ADDR2LINE" -a -e pool0 < addresses.txt > expected.txt
source-dump lines merged < addresses.txt > actual.txt
check_same "a merged literal pool: the lines" expected.txt actual.txt

# armcc ends a sequence at data in the midst of a function, which is no sign of
# a merged pool.
cat > table.S << 'END'
	.thumb
	.type	first, %function
first:	bx	lr
	.size	first, . - first
	.type	second, %function
second:	movs	r0, #2
	bx	lr
	.size	second, . - second + 4
	.section .text.table, "ax"
	.word	0
END
must arm-none-eabi-gcc "${BARE[@]}" -mthumb -g -Wl,-e,0x8000 -o table table.S
printf '0x%x\n' 0x8000 0x8002 0x8004 > addresses.txt
"$ADDR2LINE" -a -e table < addresses.txt > expected.txt
source-dump lines table < addresses.txt > actual.txt
check_same "a sequence that ends inside a function" expected.txt actual.txt
