#!/bin/bash
# A trace profile that release 0.1.0 wrote opens whole.  In doc/example, that
# release made the two files in data/ with:
#
#   etm2gcda -e thermostat.elf thermostat.etm -o thermostat-0.1.0.gcda
#   etm2gcda -e thermostat.elf thermostat.etm --gcov=cov --afdo=a --stats=- \
#     | jq -r '[paths | map(strings) | join(".")] | unique[]' > stats-members-0.1.0

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need jq

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{c,elf,etm} "$HERE/data/thermostat-0.1.0.gcda" .
old='thermostat-0.1.0.gcda'

must etm2gcda -q $old -o copy.gcda
check_same "it is written again with the same bytes" $old copy.gcda

for input in $old thermostat.etm; do
  outputs=()
  for kind in gcov afdo llvm bolt ranges counts branches; do
    outputs+=("--$kind=from-$input/$kind")
  done
  must etm2gcda -q -e thermostat.elf "$input" --gcc=12.2 "${outputs[@]}" --stats="$input.json"
done
check "it gives the outputs that its capture does" diff -r from-$old from-thermostat.etm

must etm2gcda -q -e thermostat.elf $old thermostat.etm --stats=sum.json
check_equal "it adds up with a new capture, and is exact" '39936 true' \
  "$(jq -r '.images[] | "\(.instructions) \(.exact)"' sum.json)"

jq -r '[paths | map(strings) | join(".")] | unique[]' thermostat.etm.json > members
grep -xFf members "$HERE/data/stats-members-0.1.0" > kept
check_same "--stats has every member that it had" "$HERE/data/stats-members-0.1.0" kept
