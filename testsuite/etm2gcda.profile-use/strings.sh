#!/bin/bash
# The inlined members of std::string, which the notes lack, do not disturb the
# counts of the function that uses them.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need a64

prepare a64 strings -O2 "$HERE/programs/strings.cc"
estimate strings
check_exact "a loop that joins strings" strings list
check "nearly every branch and call is found in the side build" \
  jq -e '.profile_use.branches_matched_percent > 99' strings.json
