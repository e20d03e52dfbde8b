#!/bin/bash
# Clang's notes, in each version that its releases and Rust's have written, hold
# the functions and lines that llvm-cov finds in them.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$HERE/records.bash"
need clang clang-19 llvm-cov-19 jq
copy_in "$HERE/programs/sum.c" .
echo 'int both (int a, int b) { return a && b; }' >> sum.c

# try COMPILER VERSION
try() {
  rm -f sum.gcno
  must "$1" -c -ftest-coverage -Xclang "-coverage-version=$2" sum.c
  must gcov-dump-ext -l sum.gcno > listing.txt 2> stderr.txt
  check_equal "$1, $2: the functions" "sum both" \
    "$(sed -n "s/.*FUNCTION.*\`\(.*\)'.*/\1/p" listing.txt stderr.txt | xargs)"
  check_equal "$1, $2: the lines" \
    "$(llvm-cov-19 gcov -t sum.c 2> /dev/null | awk -F: '/#####/ { print $2 + 0 }')" \
    "$(gcov-dump-ext --json sum.gcno \
      | jq '[.functions[].lines[].line] | unique[]')"
}
for version in '402*' '407*' '408*' 'A93*' 'B11*'; do
  try clang "$version"
done
try clang-19 '408*'
try clang-19 'B11*'

emit '\0\0\0\0' >> sum.gcno
check_exit "more than an end mark is damage" 1 'offset 0x' gcov-dump-ext sum.gcno

# The run-time library of Clang 10 wrote one checksum for a function, a summary
# that stops after the runs, an empty summary, and an end mark with a length.
emit "$(words 0x67636461 0x3430322a 7)" "$(record 0x01000000 "$(words 1 2)")" \
  "$(record 0x01a10000 "$(counters 5 6)")" \
  "$(record 0xa1000000 "$(words 0 0 3 0 0 0 0 0 0)")" \
  "$(record 0xa3000000 '')" "$(words 0 0)" > old.gcda
check_equal "data of version 402*" '[3,[5,6]]' \
  "$(gcov-dump-ext --json old.gcda 2>&1 \
    | jq -c '[.summary.runs, .functions[0].counters[0].values]')"
