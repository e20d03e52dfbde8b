#!/bin/bash
# The report has what can be known when sources, debug information or
# Capstone's knowledge of an instruction are missing.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need cortex-m3

mkdir a b
copy_in "$HERE/programs/sorter.c" .
cat > a/Twin.cc << 'END'
namespace n { int f (int x) { return x + 1; } }
END
cat > b/twin.cc << 'END'
void unknown () { __asm__ (".inst.w 0xffffffff"); }
END
for unit in a/Twin b/twin; do must emu_build cortex-m3 $unit.o -g -c -fno-exceptions $unit.cc; done
must emu_build cortex-m3 app -g -Os sorter.c a/Twin.o b/twin.o
must emu_trace cortex-m3 app run > /dev/null

must emu_decode run -q --html=whole -j2
check_equal "names that differ in folder and case have a page each" 2 \
  "$(find whole -name 'source-twin.cc~*.html' | wc -l)"
check "a C++ name is demangled" grep -qF '>n::f(int)<' whole/functions.html
check "an unknown instruction is shown as its bytes" \
  grep -qF '.byte   0xff, 0xff, 0xff, 0xff' whole/source-twin.cc~*.html
check_equal "no page needs a network" none "none$(grep -lE '(https?:)?//[a-z]+\.[a-z]' whole/*)"
# shellcheck disable=SC2016 # The command is for the inner shell.
check_equal "each link leads to a page of the report" none \
  "none$(cd whole && grep -ohE '(href|src)="?[^"#> ]+' ./*.html | sed -E 's/^[a-z]+="?//' \
    | sort -u | xargs -n1 sh -c '[ -f "$0" ] || echo " $0"')"
for file in app run.etm; do
  check "the overview identifies $file" grep -q "$(sha256sum < $file | cut -c-64)" whole/index.html
done
must emu_decode run -q --html=again -j1
check "the same input gives the same report" diff -r whole again

rm sorter.c
must emu_decode run -q --html=absent --include='*/sorter.c'
check "a missing source is said to be so" grep -q 'was not found' absent/source-sorter.c.html
check "and has its machine code" grep -q 'not taken' absent/source-sorter.c.html
must emu_decode run -q --html=left-out
check "one that is left out has its lines under Machine code" \
  grep -q '/sorter.c:[0-9]' left-out/code-1-1.html

must arm-none-eabi-strip -g app
check_exit "without debug information there is a warning" 0 'only machine code; rebuild with -g' \
  emu_decode run --html=bare
check "and the functions have their code" grep -q '<h2>classify ' bare/code-1-1.html
