#!/bin/bash
# What an optimiser inlines of libstdc++'s extern templates has no lines, as it
# has none in an instrumented build.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64
need aarch64-linux-gnu-g++
cat > name.cc << 'END'
#include <string>
int main (int argc, char **argv)
{
  std::string name;
  name += char ('a' + argc);
  return name.size () != 1 || !argv;
}
END
trace a64 name -std=c++17 -O2 name.cc
cover name
figures gcov name.cov/*.gcda > all.figures
check "the code has lines of the library" grep -q basic_string.h \
  <(aarch64-linux-gnu-objdump --dwarf=decodedline name)
check_equal "the report has only the user's" name.cc \
  "$(lines_run all.figures | cut -d: -f1 | sort -u)"
check "a statement that is all the library's has its count" \
  grep -qx 'name.cc:5 count 1' all.figures
