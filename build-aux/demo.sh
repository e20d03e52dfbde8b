#!/bin/bash
# Install what is missing, build the tools in build/, and show the coverage of
# the example in doc/example.

set -euo pipefail
cd "$(dirname "$0")/.."
build-aux/install-packages.sh build
echo "Building in build/ ..."
build-aux/build.sh build

# show COMMAND...: print a command, and run it.
show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

# The example's debug information names its source from its own folder.
PATH=$PWD/build/bin:$PATH
rm -rf build/example
mkdir build/example
cp doc/example/thermostat.{c,elf,etm} build/example
cd build/example
release=$(gcov --version | grep -oE -m1 '[0-9]+\.[0-9]+\.[0-9]+' | tail -n 1)
show etm2gcda --elf=thermostat.elf thermostat.etm -o pmuprofile.gcda --gcov=cov \
  --html=report --gcc="${release%.*}"
show gcov cov/*.gcda
show cat thermostat.c.gcov
echo
echo "The tools are in build/bin, and these files in build/example."
echo "Open build/example/report/index.html to see the report."
