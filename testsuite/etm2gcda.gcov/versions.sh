#!/bin/bash
# The choice of the version, and the gcov of GCC 11 as a reader.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64
need gcov-11 clang
trace a64 app -O0 "$TORTURE"
cover app
figures gcov app.cov/*.gcda > app.figures
check_reader app gcov "$GCOV_RELEASE"
check_reader app gcov-11 "$(release gcov-11)"
check_reader app gcov-11 11

# word NAME OPTION...: the version word that is written for NAME.
word() {
  emu_decode "$1" -q --gcov=word "${@:2}" && head -c 8 word/*.gcno | tail -c 4 | rev
}

# A gcov of another release, which only tells its version.
mkdir bin
printf '#!/bin/sh\necho "gcov (Some Vendor 2.1) 14.3.1 20250523"\n' > bin/gcov
chmod +x bin/gcov
IFS=. read -r major minor _ < <(aarch64-linux-gnu-gcc -dumpfullversion)

check_equal "--gcc comes first" 'A95*' "$(word app --gcc=9.5)"
check_equal "then the producer" "B$((major - 10))$minor*" \
  "$(PATH=$PWD/bin:$PATH word app)"
check_equal "a missing minor number is the gcov's" 'B43*' \
  "$(PATH=$PWD/bin:$PATH word app --gcc=14)"

EMU_CC=$(clang_for a64) trace a64 by-clang -O0 "$TORTURE"
check_equal "then the gcov on PATH" 'B43*' \
  "$(PATH=$PWD/bin:$PATH word by-clang)"
check_exit "a release that has no version word" 1 'GCC 12.10, which .* cannot' \
  emu_decode app --gcov=none --gcc=12.10
check_exit "else the user must say" 1 'say with --gcc=VERSION' \
  env PATH=/nonexistent "$BUILD_DIR/bin/etm2gcda" --elf=by-clang \
  --gcov=none by-clang.etm
