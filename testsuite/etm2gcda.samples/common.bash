# shellcheck shell=bash
# What the tests of this folder share.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
need jq readelf python3

# Keep perf, and us, away from the user's build-ID cache.
export HOME=$PWD

# lines LINE...: print each.
lines() { printf '%s\n' "$@"; }

# build_work TARGET NAME [FLAG]...: build programs/work.c.
build_work() {
  must emu_build "$1" "$2" -O2 -g -nostdlib -Wl,--build-id \
    "$HERE/programs/work.c" "${@:3}"
}

# check_at_least NAME FLOOR VALUE: pass if the number VALUE reaches FLOOR.
check_at_least() {
  echo "$1: $3"
  check "$1" awk -v floor="$2" -v value="$3" 'BEGIN { exit !(value + 0 >= floor) }'
}

# instruction_counts < BOLT-PROFILE: print "ADDRESS COUNT" for each A64
# instruction of each range.
instruction_counts() {
  python3 -c 'import sys
for kind, first, last, count, *_ in map(str.split, sys.stdin):
    for at in range(int(first, 16), int(last, 16) + 1, 4) if kind == "F" else ():
        print(hex(at), count)'
}
