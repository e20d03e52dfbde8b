#!/bin/bash
# At -O0 the report is that of a --coverage build.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64 cortex-m4
need aarch64-linux-gnu-gcov
cp "$TORTURE" torture.c
must emu_build a64 oracle -O0 --coverage torture.c
must emu_run a64 ./oracle > /dev/null
figures aarch64-linux-gnu-gcov oracle*.gcda > oracle.figures

for target in a64 cortex-m4; do
  trace $target $target -O0 torture.c
  cover $target
  figures gcov $target.cov/*.gcda > $target.figures
  check_same "lines, branches and functions on $target" oracle.figures \
    $target.figures
done

# annotations GCOV FILE: gcov's text, with the order of the branches and the
# returns of each call.  Shares of blocks are not comparable.
annotations() {
  "$1" --stdout -b -c "$2" | sed '/^ *-: *0:/d; s/ blocks executed.*//'
}
annotations aarch64-linux-gnu-gcov oracle*.gcda > oracle.txt
annotations gcov a64.cov/torture.gcda > a64.txt
check_same "the annotated source" oracle.txt a64.txt

# Without mapping symbols, literal pools and tables are told by their readers.
must arm-none-eabi-objcopy --only-keep-debug cortex-m4 cortex-m4.debug
must arm-none-eabi-objcopy --strip-all --add-gnu-debuglink=cortex-m4.debug \
  cortex-m4
rm -r cortex-m4.cov
cover cortex-m4
figures gcov cortex-m4.cov/*.gcda > stripped.figures
check_same "a stripped image with a debug link" oracle.figures stripped.figures

# Only the case labels, and a label above a loop, need the source.
rm -r torture.c a64.cov
cover a64
figures gcov a64.cov/*.gcda > bare.figures
grep -nE '^ *(case [0-9]+|default|out):$' "$TORTURE" \
  | sed 's/:.*/ /; s/^/torture.c:/' > labels
grep -vFf labels oracle.figures > expected
grep -vFf labels bare.figures > actual
check_same "without the source" expected actual
check "its absence is reported" grep -q 'source file is absent.*torture.c' a64.log

# With other text in its place, no label is made up.
{ printf '\n\n\n' && cat "$TORTURE"; } > torture.c
cover a64
figures gcov a64.cov/*.gcda > edited.figures
check_same "an edited source is not trusted" bare.figures edited.figures
