#!/bin/bash
# Each DWARF version and format gives addr2line's lines and inline stacks.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc aarch64-linux-gnu-g++ arm-none-eabi-gcc
a64() { must aarch64-linux-gnu-gcc "${BARE[@]}" "$@"; }
sources=(main.c lib/total.c scale.c)

for version in 2 3 4 5; do
  a64 -O2 -gdwarf-$version -o app "${sources[@]}"
  check_source "DWARF $version" app
done

a64 -O0 -gdwarf-2 -gstrict-dwarf -c scale.c
a64 -O0 -gdwarf-5 -c main.c
a64 -O2 -gdwarf-4 -gdwarf64 -c lib/total.c
a64 -o app main.o total.o scale.o
check_source "versions 2, 4 and 5 and both formats in one binary" app

a64 -O2 -gdwarf-5 -gdwarf64 -o app "${sources[@]}"
check_source "64-bit DWARF 5" app
a64 -O2 -gdwarf-5 -gdwarf64 -gno-as-loc-support -o app "${sources[@]}"
check_source "64-bit line tables, written by GCC itself" app

for version in 4 5; do
  a64 -O$((version - 4)) -gdwarf-$version -fdebug-types-section -o app \
    main.c lib/total.c shapes.cc
  check_source "C++ with the type units of DWARF $version" app
done

a64 -O2 -g -mbig-endian -o app "${sources[@]}"
check_source "big-endian AArch64" app
for order in little big; do
  must arm-none-eabi-gcc "${BARE[@]}" -O2 -g -mthumb -mcpu=cortex-r5 \
    -m$order-endian -o app "${sources[@]}"
  check_source "$order-endian Thumb" app
done
