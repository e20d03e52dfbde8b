#!/bin/bash
# Split DWARF, in .dwo files and in a package.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc aarch64-linux-gnu-g++ clang ld.lld llvm-dwp

{
  echo '#include "shared.h"'
  for i in {1..200}; do
    echo "int f$i (int n) { return clamp (n + $i) + clamp (n * $i); }"
  done
} > many.c

# try NAME COMMAND...: the judge reads the same code, built without splitting.
try() {
  local name=$1 command=("${@:2}" "${BARE[@]}" -O1 -Wno-unused-command-line-argument)
  rm -f ./*.dwo app.dwp
  must "${command[@]}" -o whole main.c lib/total.c shapes.cc
  ask_addr2line whole
  must "${command[@]}" -gsplit-dwarf -c main.c lib/total.c shapes.cc
  must "${command[@]}" -o app main.o total.o shapes.o
  check_stacks "$name" app
}

# try_package NAME: the same, from a package.
try_package() {
  must llvm-dwp -o app.dwp ./*.dwo
  rm ./*.dwo
  check_stacks "$1" app
}

clang=(clang --target=aarch64-linux-gnu -fuse-ld=lld -ffunction-sections)
try "Clang, DWARF 5" "${clang[@]}" -gdwarf-5
try_package "a package of DWARF 5"
try "GCC, DWARF 4" aarch64-linux-gnu-gcc -gdwarf-4
try_package "a package of DWARF 4"
try "GCC, DWARF 5 with type units" aarch64-linux-gnu-gcc -gdwarf-5 \
  -fdebug-types-section

a64() { must aarch64-linux-gnu-gcc "${BARE[@]}" -Og -g "$@"; }
a64 -o whole main.c lib/total.c scale.c many.c
ask_addr2line whole
a64 -gsplit-dwarf -c main.c many.c
a64 -o app main.o lib/total.c scale.c many.o
check_stacks "200 functions, among units that are not split" app

mkdir moved && mv many.dwo moved
check_refused "a missing .dwo" 'error: .*many.dwo.*--debug-dir' app
llvm-addr2line -a -e whole.judged < addresses.txt | normalise_paths > lines.txt
check_same "lines need no .dwo" lines.txt <(source-dump lines app < addresses.txt)
check_stacks "a .dwo in --debug-dir" app -d moved
cp main.dwo many.dwo
check_refused "another build's .dwo" 'error: .*many.dwo: .*another build' app
