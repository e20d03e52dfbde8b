#!/bin/bash
# Templates and inline functions that two units take from a header have the
# line counts of a --coverage build, also where paths have spaces.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"
emu_need a64
need aarch64-linux-gnu-g++ gcovr

mkdir 'my src'
copy_in "$HERE"/../etm2gcda.notes/programs/{first.cc,second.cc,shared.h} 'my src'
must emu_build a64 oracle --coverage 'my src'/*.cc
must emu_run a64 ./oracle > /dev/null
figures gcov oracle*.gcda | grep '^shared.h:.* \(count\|calls\)' > expected

trace a64 'my app' 'my src'/*.cc
cover 'my app'
figures gcov 'my app.cov'/*.gcda | grep '^shared.h:.* \(count\|calls\)' > actual
check_same "the header's lines and functions" expected actual

must gcovr --root . --json-summary summary.json 'my app.cov'
check_equal "gcovr has the three files" \
  'my src/first.cc,my src/second.cc,my src/shared.h' \
  "$(jq -r '[.files[].filename] | sort | join(",")' summary.json)"
