#!/bin/bash
# ld.lld and GNU ld lay functions out as --order says.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64 cortex-m4
need ld.lld
source=$HERE/programs/two-ways.c

# layout PROGRAM: print the functions of two-ways.c by address.
layout() {
  nm -n "$1" | awk '$3 ~ /^(main|often|rare|at_end|unused)$/ { print $3 }' | paste -sd' '
}

# check_layout NAME PROGRAM: the hot caller and callee come first, in that
# order, and the function that never ran comes last.
check_layout() {
  check_equal "$1" "main often rare at_end unused" "$(layout "$2")"
}

must emu_build a64 app.o -O2 -ffunction-sections -c "$source"
must emu_build a64 app app.o
must emu_trace a64 app run
check_equal "the compiler's order is another" "main at_end unused rare often" "$(layout app)"

check_exit "the summary has lld's option" 0 'symbol-ordering-file=order.txt' \
  emu_decode run --order=order.txt
mkdir lld && ln -s "$(command -v ld.lld)" lld/ld
must emu_build a64 by-lld -Blld app.o -Wl,--symbol-ordering-file=order.txt 2> lld.txt
# On Arm, it puts the ordered functions in the middle of the others.
check "ld.lld takes the symbols" grep -q 'main often rare at_end' <(layout by-lld)

must emu_decode run -q --order=order.ld
must emu_build a64 by-ld app.o -Wl,-T,order.ld
check_layout "GNU ld takes the script" by-ld
check "that program runs" emu_run a64 by-ld
must emu_build a64 by-script -Blld app.o -Wl,-T,order.ld
check_layout "ld.lld takes the script too" by-script

must emu_build cortex-m4 firmware -O2 -ffunction-sections "$source"
must emu_trace cortex-m4 firmware firmware
must emu_decode firmware -q --order=order.inc
mkdir own && cp "$EMU_PROGRAMS"/cortex-m.[Sh] own
sed 's/\*(\.text[ .*]/INCLUDE order.inc\n&/' "$EMU_PROGRAMS/cortex-m.ld" > own/cortex-m.ld
EMU_PROGRAMS=own must emu_build cortex-m4 ordered -O2 -ffunction-sections "$source"
check_layout "firmware's own script includes the lines" ordered
check "that firmware runs" emu_run cortex-m4 ordered

must aarch64-linux-gnu-objcopy --redefine-sym 'often=*) } /*' app
must emu_decode run -q --order=odd.ld
check "a name that would be syntax does not break the script" \
  emu_build a64 odd app.o -Wl,-T,odd.ld
must aarch64-linux-gnu-strip app
check_exit "a stripped image is refused" 1 'needs the symbols' emu_decode run --order=none
