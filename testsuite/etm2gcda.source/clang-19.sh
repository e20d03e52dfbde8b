#!/bin/bash
# A recent Clang marks epilogues in its line tables, and sums its sources.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
ADDR2LINE=llvm-addr2line-19
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need clang-19 ld.lld llvm-dwarfdump
build() { must clang-19 "${BARE[@]}" -fuse-ld=lld -o app main.c lib/total.c "$@"; }

# try NAME OPTION...
try() {
  build "${@:2}"
  must grep -q epilogue_begin <(llvm-dwarfdump --debug-line app)
  check_source "$1" app
}
try "Thumb at -O0" --target=thumbv7em-none-eabi -O0 -g scale.c
try "DWARF 3 for Thumb-1, as TI's Clang writes" --target=thumbv6m-none-eabi \
  -O1 -gdwarf-3 -Wl,--unresolved-symbols=ignore-all scale.c
try "DWARF 4 for Thumb, as armclang writes" --target=thumbv7em-none-eabi -Os \
  -gdwarf-4 -ffunction-sections scale.c
try "C++ for AArch64" --target=aarch64-linux-gnu -O2 -g shapes.cc

verdict() { source-dump checksums app | sed -n 's/^total.c //p' | sort -u; }
check_equal "a source is the one compiled" same "$(verdict)"
sed -i 's/$/\r/' lib/total.c
check_equal "its line ends do not matter" same "$(verdict)"
build --target=aarch64-linux-gnu -g scale.c
sed -i 's/\r$//' lib/total.c
check_equal "nor those that were compiled" same "$(verdict)"
sed -i '1s/^/ /' lib/total.c
check_equal "an edit is noticed" changed "$(verdict)"
build --target=aarch64-linux-gnu -gdwarf-4 scale.c
check_equal "DWARF 4 cannot tell" unknown "$(verdict)"
