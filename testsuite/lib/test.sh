# shellcheck shell=bash
# What every shell test sources first.  It puts the tools on PATH and moves to
# an empty scratch folder in the build tree.  To run one test by itself:
#
#   make -C build test-tools && BUILD_DIR=build bash testsuite/FOLDER/NAME.sh

set -u
export LC_ALL=C
BUILD_DIR=$(cd "${BUILD_DIR:?set it to the build folder}" && pwd) || exit 1
# shellcheck source=/dev/null
. "$BUILD_DIR/testsuite/build.env"

TEST_FILE=$(realpath "${TEST_FILE:-$0}")
# The test's own folder, and the public captures if they are at hand.
HERE=$(dirname "$TEST_FILE")
CAPTURES=${ETM2GCDA_CAPTURES:-$TOP_SRCDIR/../shared/captures}
export BUILD_DIR TOP_SRCDIR HERE CAPTURES
export PATH=$BUILD_DIR/bin:$BUILD_DIR/testsuite/bin:$PATH
# A sanitizer's report must not pass for an ordinary failure.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=halt_on_error=1:exitcode=99
export TSAN_OPTIONS=halt_on_error=1:exitcode=99

SCRATCH=$BUILD_DIR/testsuite/scratch/${HERE##*.}/${TEST_FILE##*/}
rm -rf "$SCRATCH" && mkdir -p "$SCRATCH" && cd "$SCRATCH" || exit 1

# Results have a descriptor of their own, so that none is lost where a check or
# a step is redirected, piped or run in a subshell.
exec {RESULTS}>&1
pass() { echo "PASS: $1" >&"$RESULTS"; }
fail() { echo "FAIL: $1" >&"$RESULTS"; }

# unsupported WHY: end the test, which cannot run here.
unsupported() {
  echo "UNSUPPORTED: $1" >&"$RESULTS"
  exit 0
}

# need PROGRAM...: end the test unless all of these are installed.
need() {
  local program
  for program; do
    command -v "$program" > /dev/null || unsupported "needs $program"
  done
}

need_captures() {
  [ -d "$CAPTURES" ] || unsupported "needs the public captures"
}

# must COMMAND...: a step of the set-up.  If it fails, the test ends failed.
must() {
  "$@" && return
  echo "status $? from: $*" >&"$RESULTS"
  fail "set-up with ${1##*/}"
  exit 1
}

# copy_in FILE... TARGET: copy from the source tree, which may be read-only.
copy_in() { must cp -r --no-preserve=mode "$@"; }

# check NAME COMMAND...: pass if COMMAND succeeds.
check() {
  if "${@:2}"; then pass "$1"; else fail "$1"; fi
}

# check_equal NAME EXPECTED ACTUAL.  EXPECTED may not be empty, so that two
# failed commands do not agree.
check_equal() {
  if [ -n "$2" ] && [ "$2" = "$3" ]; then
    pass "$1"
  else
    printf 'expected: %s\nactual:   %s\n' "$2" "$3"
    fail "$1"
  fi
}

# check_same NAME EXPECTED-FILE ACTUAL-FILE.  The first may not be empty.
check_same() {
  if [ -s "$2" ] && cmp -s "$2" "$3"; then
    pass "$1"
  else
    diff "$2" "$3" | head -n 20
    fail "$1"
  fi
}

# check_exit NAME STATUS PATTERN COMMAND...: pass if COMMAND exits with STATUS
# and its standard error matches the extended regular expression PATTERN.
# What it printed is left in stdout.txt and stderr.txt.
check_exit() {
  "${@:4}" > stdout.txt 2> stderr.txt
  local status=$?
  if [ "$status" = "$2" ] && grep -Eq -- "$3" stderr.txt; then
    pass "$1"
  else
    echo "status $status from: ${*:4}"
    cat stderr.txt
    fail "$1"
  fi
}
