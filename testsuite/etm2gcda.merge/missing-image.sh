#!/bin/bash
# An output that lacks what it is made from fails or warns.  It never guesses.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"

build_modes app 1 -ftest-coverage
build_modes gone 2
record app 4 app
record gone 5 gone
printf '%s\n' 'exec gone' "$(perf_maps gone)" \
  "samples 50 $(emu_symbol a64 gone main) 64" > script
must perfgen misses.data misses < script > /dev/null

# A sampled image ran, so a report of 0% would be false.
for option in --gcov=cov --notes=.; do
  check_exit "$option from samples alone" 1 'instruction trace, not samples' \
    etm2gcda --elf=gone misses.data "$option"
done
check_exit "an image that was only sampled has no coverage" 0 \
  'gone: it was sampled but not traced' \
  etm2gcda --elf=gone --elf=app misses.data app.gcda --gcov=cov
must etm2gcda -q app.gcda --gcov=alone
check "and the report is that of the other" diff -r alone cov

rm gone
for option in --ranges --bolt --afdo --llvm; do
  check_exit "$option without its image" 1 "gone: $option needs this image" \
    etm2gcda gone.gcda "$option=none"
  check_exit "$option without one of two" 0 'warning: .*gone is left out' \
    etm2gcda -q app.gcda gone.gcda "$option=one"
done
check "no failure wrote a file" test ! -e none
check_exit "--gcov without one of two" 0 'warning: gone: .*no coverage' \
  etm2gcda -q app.gcda gone.gcda --gcov=cov
