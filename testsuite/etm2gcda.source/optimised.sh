#!/bin/bash
# Optimised code is known for what it is, even if no switch is recorded and no
# call described.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need clang ld.lld arm-none-eabi-gcc

# try NAME COMPILER OPTION...
try() {
  local level verdicts=
  for level in -O0 -O1 -Os; do
    must "${@:2}" "${BARE[@]}" $level -mcpu=cortex-m4 -Wl,-e,0 -o app lib/total.c \
      -Wl,--unresolved-symbols=ignore-all
    verdicts+=$(source-dump units app | grep -c ', optimised$')
  done
  check_equal "$1" 011 "$verdicts"
}
clang=(clang --target=thumbv7em-none-eabi -fuse-ld=lld)
try "GCC" arm-none-eabi-gcc -g
try "GCC without its switches" arm-none-eabi-gcc -g -gno-record-gcc-switches
try "GCC without switches or calls" arm-none-eabi-gcc -gdwarf-3 -gstrict-dwarf \
  -gno-record-gcc-switches
try "Clang" "${clang[@]}" -g
try "Clang with its switches" "${clang[@]}" -gdwarf-3 -grecord-command-line
try "Clang's DWARF 3, as from TI" "${clang[@]}" -gdwarf-3
try "Clang's DWARF 4 without calls, as from Rust" "${clang[@]}" -gdwarf-4 -gsce

must "${clang[@]}" "${BARE[@]}" -O2 -gline-tables-only -mcpu=cortex-m4 -o app \
  lib/total.c -Wl,-e,0,--unresolved-symbols=ignore-all
check "line tables alone do not pass for unoptimised" \
  grep -q ', optimised$' <(source-dump units app)
