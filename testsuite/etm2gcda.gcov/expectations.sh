#!/bin/bash
# Each program in programs/expect has the counts that its comments state.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

for file in "$HERE"/programs/expect/*; do
  (check_program "$file")
done
