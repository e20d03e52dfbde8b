#!/bin/bash
# A damaged file gives what is sound, then an error with the offset.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$HERE/records.bash"
need jq
sample=$HERE/data/format-1.gcda

# check_patched NAME PATTERN OFFSET WORD...: the sample, so patched, fails.
check_patched() {
  cat "$sample" > patched.gcda
  patch_words patched.gcda "${@:3}"
  check_exit "$1" 1 "^gcov-dump-ext: patched.gcda: offset $2" \
    gcov-dump-ext patched.gcda
}
check_patched "a newer format" '0xc: .*format 2 is newer' 20 2
check_patched "a file tag without an entry" '0xfc: file tag 3 has no' 252 3
check_patched "a huge length" '0x1d0: record 0xe5010000 needs' 468 0x7fffffff
check "the records before it are listed" grep -q TRACE_IMAGE stdout.txt
check_patched "a changed count" '0x434: .*fail their checksum' 492 2
check_patched "a changed tag" '0x434: .*fail their checksum' 464 0xe5ff0000

head -c 464 "$sample" > cut.gcda
check_exit "a cut between records" 1 'offset 0x1d0: .*end is missing' \
  gcov-dump-ext --json cut.gcda "$sample"
check_equal "JSON stays whole, and the next file is printed" \
  '[[1,true],[2,false]]' \
  "$(jq -cs 'map([(.images | length), has("error")])' stdout.txt)"
cat "$sample" "$sample" > twice.gcda
check_exit "two profiles in one file" 1 "follow the profile's end" \
  gcov-dump-ext twice.gcda

{
  head -c 464 "$sample"
  emit "$(record 0xf1000000 "$(words 1 2 3)")"
  tail -c +465 "$sample"
} > later.gcda
must gcov-dump-ext later.gcda > listing.txt
check "an unknown tag is shown and skipped" \
  grep -qz 'f1000000:   3:UNKNOWN.*TRACE_RANGES 3 ranges' listing.txt

emit "$(words 0x67636461 0x3430372a 0)" \
  "$(record 0xad000000 "$(words 0)" "$(strings $'a"\n\e[2J')")" > name.gcda
check "control characters in a name are escaped" \
  grep -qF 'a"\n\033[2J' <(gcov-dump-ext name.gcda)
check_equal "and stay text in JSON" $'a"\n\e[2J' \
  "$(gcov-dump-ext --json name.gcda | jq -r '.string_table[0]')"

UNIT=1
data=$(words 0x67636461 0x4232322a 1 0)$(record 0x01000000 "$(words 1 2 3)")
emit "$data" "$(words 0x01a10000 0x80000008 0)" > zeros.gcda
check_exit "too many implied zeros" 1 'offset 0x24: more than the limit' \
  gcov-dump-ext --json zeros.gcda
emit "$data" > bare.gcda
check_exit "a function without counters" 1 'offset 0x24: counters are missing' \
  gcov-dump-ext bare.gcda
emit "$data" "$(record 0x01a10000 "$(counters 7)")" > kernel.gcda
check_exit "no end mark, as from Linux, is a warning" 0 'warning: .*no end mark' \
  gcov-dump-ext kernel.gcda

: > empty.gcda
check_exit "an empty file" 1 'empty.gcda: .*is empty' gcov-dump-ext empty.gcda
check_exit "another kind of file" 1 'not a gcov file' gcov-dump-ext "$TEST_FILE"
check_exit "an absent file" 1 'absent: No such file' gcov-dump-ext absent
check_exit "--annotate of a data file" 1 'need a trace profile' \
  gcov-dump-ext --annotate kernel.gcda
