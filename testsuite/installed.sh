#!/bin/bash
# "make installcheck": the tools in the folder $1 turn the example in the folder
# $2 into a report, in a temporary folder.

set -euo pipefail
PATH=$1:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$2"/thermostat.{c,elf,etm} "$scratch"
cd "$scratch"
ls "$2"/../{usage.md,internals/architecture.md} > /dev/null

etm2gcda --elf=thermostat.elf thermostat.etm -o pmuprofile.gcda --gcov=cov --html=report \
  --gcc="$(gcc -dumpfullversion)"
gcov cov/*.gcda
# The example takes 500 samples.
grep -E '^ +500: +[0-9]+: +n_samples\+\+;' thermostat.c.gcov
grep '<b>500</b>' report/source-thermostat.c.html > /dev/null
gcov-dump-ext -l pmuprofile.gcda > listing.txt
grep thermostat.c listing.txt > /dev/null
