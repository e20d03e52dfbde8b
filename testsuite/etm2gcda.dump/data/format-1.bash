#!/bin/bash
# Print format-1.gcda, a trace profile of format 1 with every kind of record.
# It follows doc/trace-profile.md and uses none of our code.  The file must
# never change: every later release has to read it.

export LC_ALL=C
# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$(dirname "$0")/../records.bash"

google_records() {
  record 0xa9000000 "$(strings Neoverse-N1 board 6.1.0 $'the columns\n' \
    $'what they\nmean\n' 'made up')"
  record 0xad000000 "$(words 0)" "$(strings programs/sum.c)"
  record 0xad000000 "$(words 1)" "$(strings /gone/util.h)"
  record 0xa5000000 "$(words 3 7500 7500 6666 3333 0 0 0 0 150)" \
    "$(counters 0x1008)" "$(words 7 0 1)"
  record 0xa5000000 "$(words 1 2500 10000 0 0 0 0 0 10000 9850)" \
    "$(counters 0xffff800000002000)" "$(words 0 0 0)"
  record 0xa7000000 "$(words 0xffffffff 10000 10000)" \
    "$(counters 0x1010)" "$(words 6 3 1)"
}

# range START END ISA COUNT
range() { counters "$1" "$2" && words "$3" && counters "$4"; }
# sample ADDRESS FIELD SUM
sample() { counters "$1" && words "$2" && counters "$3"; }
# row START END FILE-TAG LINE DISCRIMINATOR FLAGS
row() { counters "$1" "$2" && words "${@:3}"; }
# line FILE-TAG LINE DISCRIMINATOR COUNT
line() { words "$1" "$2" "$3" && counters "$4"; }

images() {
  record 0xe5000000 "$(strings sum 0123456789abcdef)" \
    "$(counters 0xfedcba9876543210)" "$(words 0)" "$(counters 18000000006 0)"
  record 0xe5010000 "$(range 0x1000 0x1014 1 1)" \
    "$(range 0x1008 0x1014 1 5999999999)" "$(range 0x1014 0x101c 2 1)"
  record 0xe5030000 "$(counters 0x1010 0x1008 5999999999 0x101a -1 1)"
  record 0xe5050000 "$(counters 0x100c 2)"
  record 0xe5070000 "$(sample 0x1008 1 30)" "$(sample 0x1008 2 2)" \
    "$(sample 0x1008 3 1)" "$(sample 0x1010 0 5000000000)"
  record 0xe5090000 "$(row 0x1000 0x1008 1 6 0 1)" \
    "$(row 0x1008 0x100c 1 7 0 1)" "$(row 0x100c 0x1014 1 6 3 0)" \
    "$(row 0x1014 0x101c 2 40 0 1)"

  record 0xe5000000 "$(strings '[kernel]' '')" "$(counters 0)" "$(words 1)" \
    "$(counters 0 9)"
  record 0xe5070000 "$(sample 0xffff800000002000 1 1970)" \
    "$(sample 0xffff800000002000 7 1)"
}

records=$(
  record 0xe1000000 "$(words 1)"
  google_records
  record 0xe3000000 "$(words 0)" "$(counters 4096)" "$(words 7)" \
    "$(counters 2)"
  images
  record 0xe7000000 "$(line 1 6 0 1)" "$(line 1 6 3 6000000000)" \
    "$(line 1 7 0 6000000000)" "$(line 1 9 0 0)" "$(line 2 40 0 1)"
)
emit "$(words 0x67636461 0x3430372a 0)" "$records" "$(words 0xe9000000 1)"
# A gzip file ends with the CRC-32 and the size.
emit "$records" | gzip | tail -c 8 | head -c 4
emit "$(words 0)"
