#!/bin/bash
# Jobs that add to one profile at once all get in, and no count wraps.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need jq

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{elf,etm} .
ONCE=19968
instructions() { etm2gcda -q "$1" --stats=- | sed -n 's/^  "instructions": \(.*\),/\1/p'; }

mkdir sums
must etm2gcda -q -e thermostat.elf thermostat.etm -o sums/all.gcda
ln -s sums/all.gcda link.gcda
for name in {sums/all,link}.gcda{,,,,,}; do
  etm2gcda -q "$name" -e thermostat.elf thermostat.etm -o "$name" || touch failed &
done
wait
check "every job succeeds" test ! -e failed
check_equal "every job is in the sum" $((13 * ONCE)) "$(instructions sums/all.gcda)"
check_equal "no lock is left" all.gcda "$(ls -A sums)"

# 16 to the 12th power times ONCE is below 2^63, and twice as much is not.
must etm2gcda -q -e thermostat.elf thermostat.etm -o p.gcda
for _ in {1..12}; do must etm2gcda -q p.gcda{,}{,}{,}{,} -o p.gcda; done
check_equal "a count just below the limit" $((ONCE << 48)) "$(instructions p.gcda)"
check_exit "a count above it" 1 'passes 2\^63' etm2gcda p.gcda p.gcda -o p.gcda
check_equal "the profile is as it was" $((ONCE << 48)) "$(instructions p.gcda)"
