#!/bin/bash
# Install what is missing, and run every check: the test suite, again under the
# sanitizers, the linters, and a build from the release tarball.  It ends with
# the line "N passed, N failed".  The builds and their logs are in build/check.

set -uo pipefail
cd "$(dirname "$0")/.." || exit 1
work=build/check
mkdir -p $work
rm -f $work/results

# tally PASSED FAILED: add to the totals, which steps that run side by side share.
tally() { echo "$1 $2" >> $work/results; }

# step NAME COMMAND...: a check that passes or fails as a whole.
step() {
  local start=$SECONDS
  if "${@:2}" > "$work/$1.log" 2>&1; then
    tally 1 0
    echo "$1: passed in $((SECONDS - start)) s"
  else
    tally 0 1
    tail -n 60 "$work/$1.log"
    echo "$1: FAILED; see $work/$1.log"
    return 1
  fi
}

# expected_skips: print a pattern for each UNSUPPORTED result that may occur.
expected_skips() {
  local captures=${ETM2GCDA_CAPTURES:-../shared/captures}
  sed -E '/^(#|$)/d' testsuite/expected-skips
  [ -d "$captures" ] || echo 'needs? the public captures$'
  [ -d "${ETM2GCDA_EXECUTABLES:-$captures/executables}" ] || echo 'needs the executable'
}

# suite NAME [RUNTEST-FLAG]...: run the tests in the build folder NAME.  "make
# check" succeeds even if no test ran, so go by DejaGnu's summary.
suite() {
  local start=$SECONDS summary=$work/$1/etm2gcda.sum good bad skips status=0
  rm -f "$summary"
  make -s -j"$(nproc)" -C "$work/$1" check RUNTESTFLAGS="${*:2}" \
    > "$work/$1-suite.log" 2>&1 || status=$?
  touch "$summary"
  grep -aE '^(FAIL|XPASS|UNRESOLVED|ERROR|UNSUPPORTED):' "$summary"
  good=$(grep -ac '^PASS:' "$summary")
  bad=$(grep -acE '^(FAIL|XPASS|UNRESOLVED|ERROR):' "$summary")
  skips=$(grep -a '^UNSUPPORTED:' "$summary" | grep -acvEf <(expected_skips))
  [ "$skips" = 0 ] || echo "$skips of these skips are not in testsuite/expected-skips"
  bad=$((bad + skips))
  if [ "$bad" = 0 ] && { [ "$good" = 0 ] || [ $status != 0 ]; }; then
    tail -n 30 "$work/$1-suite.log"
    bad=1
  fi
  tally "$good" "$bad"
  echo "suite ($1): $good passes and $bad failures in $((SECONDS - start)) s;" \
    "see $work/$1/etm2gcda.log"
}

# build NAME CFLAGS
build() {
  step "build-$1" build-aux/build.sh "$work/$1" --enable-werror CFLAGS="$2"
}

# Neither the suite nor the gate keeps every core busy, so two lines of work run
# side by side.
first_line() {
  suite plain
  step gate make -s -k -j"$(nproc)" -O -C $work/plain gate
  step distcheck make -j"$(nproc)" -C $work/plain distcheck \
    DISTCHECK_CONFIGURE_FLAGS=CFLAGS=-O0 RUNTESTFLAGS=release.exp
}

second_line() {
  build asan '-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' \
    && suite asan
  build tsan '-O1 -g1 -fsanitize=thread' && suite tsan {decode,gcov}.exp=threads.sh
}

if build-aux/install-packages.sh build lint; then
  # The cross compilers are large, so fetch them beside the first steps.
  build-aux/install-packages.sh test bench &
  installer=$!
  build plain '-O2 -g' && step lint env BUILD_DIR=$work/plain build-aux/lint.sh
  wait $installer || tally 0 1

  second_line &
  first_line
  wait
else
  tally 0 1
fi

read -r passed failed < <(awk '{ p += $1; f += $2 } END { print p, f }' $work/results)
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" -gt 0 ]
