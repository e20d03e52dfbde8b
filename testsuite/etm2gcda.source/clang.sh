#!/bin/bash
# Clang's DWARF: string and address indices, MD5 file entries, rnglistx.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need clang ld.lld llvm-dwarfdump
build() { must clang "${BARE[@]}" -fuse-ld=lld -o app main.c lib/total.c "$@"; }

build --target=aarch64-linux-gnu -O2 -gdwarf-5 -ffunction-sections shapes.cc
llvm-dwarfdump -v --debug-info --debug-line app > dump.txt
for form in DW_FORM_strx1 DW_FORM_addrx DW_FORM_rnglistx md5_checksum; do
  must grep -q $form dump.txt
done
check_source "DWARF 5 in three units" app

build --target=aarch64-linux-gnu -O2 -gdwarf-5 -gdwarf64 scale.c
check_source "64-bit DWARF 5" app
build --target=thumbv7em-none-eabi -O2 -gdwarf-4 scale.c
check_source "DWARF 4 for Thumb" app
build --target=aarch64-linux-gnu -O2 -gdwarf-5 -flto -e _start scale.c
check_source "link-time optimisation" app
