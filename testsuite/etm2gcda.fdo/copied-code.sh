#!/bin/bash
# Counts stay right where the compiler copies, merges or splits code.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64 thumb
need jq
source=$HERE/programs/copies.c

must emu_build a64 truth -O0 --coverage "$source"
must emu_run a64 truth
aarch64-linux-gnu-gcov --json-format --stdout truth*.gcda > truth.json
lines=$(grep -n '/\* compare \*/' "$source" | cut -d: -f1 | paste -sd,)
jq -r ".files[].lines[] | select(.line_number | IN($lines))
       | \"\(.line_number) \(.count)\"" truth.json > expected.txt
starts=$(jq -c '[.files[].functions[] | {(.name): .start_line}] | add' \
  truth.json)

# compare TARGET FLAG...: the format of GCC 16 has each count just once.
compare() {
  must emu_build "$1" app -g "${@:2}" "$source"
  must emu_trace "$1" app run
  must emu_decode run -q --afdo=app.afdo --gcc=16
  afdo_query app.afdo "
    [.functions[] | recurse(.callsites[]) | ${starts}[.name] as \$start
     | .positions[] | select(.discriminator == 0)
     | {line: (\$start + .line_offset), count}]
    | group_by(.line)[] | select(.[0].line | IN($lines))
    | \"\(.[0].line) \(map(.count) | add)\"" > actual.txt
  check_same "$*: lines are as gcov counts them" expected.txt actual.txt
}

compare a64 -O0
compare a64 -O1
compare a64 -O2 -flto
compare a64 -O3 -funroll-loops -ftracer
compare thumb -O2 -funroll-loops -gdwarf-4
compare a64 -O2 -freorder-blocks-and-partition -fno-inline-functions

check "that build has a clone or a part" grep -q 'cloned_or_split\.' <(nm app)
check_equal "no name has a suffix" 0 \
  "$(afdo_query app.afdo '[.names[].name | select(contains("."))] | length')"
check_equal "a head count is the number of calls" 203 \
  "$(afdo_query app.afdo 'named("merged").head_count')"
doubtful=$(grep -n '/\* doubtful \*/' "$source" | cut -d: -f1)
check_equal "a marker that may be on either side of a label is left for GCC to infer" 0 \
  "$(afdo_query app.afdo "[named(\"joined\").positions[]
       | select(.line_offset == $doubtful - $starts.joined)] | length")"
