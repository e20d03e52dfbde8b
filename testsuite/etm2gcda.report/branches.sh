#!/bin/bash
# --branches lists the conditional branches that objdump does, with the
# emulator's two counts.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need a64 a32 cortex-m0 cortex-m3
need jq

# listed_by_objdump TARGET PROGRAM: print the address of each conditional
# branch, call and return.
listed_by_objdump() {
  "$(emu_triple "$1")-objdump" -d --no-show-raw-insn "$2" | awk -F '\t' '
    BEGIN { cond = "(eq|ne|cs|cc|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)(\\.[nw])?$" }
    $2 ~ "^(b\\.?|bl|bx|blx|tb[bh])" cond || $2 ~ /^(cb|tb)n?z$/ \
      || ($2 ~ "^(pop|ldm(ia|db|ib|da)?)" cond && $3 ~ /pc}/) \
      || ($2 ~ "^(ldr|mov|add|sub)s?" cond && $3 ~ /^pc,/) {
      gsub(/[ :]/, "", $1); print "0x" $1 }'
}

# expected TARGET PROGRAM PREFIX: print what --branches should.
expected() {
  echo "# $2"
  listed_by_objdump "$1" "$2" | awk '
    NR == FNR { if ($4 == "branch") ways[$1 ""] = $2 " " $3; next }
    { print $1, ($1 "" in ways ? ways[$1 ""] : "0 0") }' "$3.conditions" -
}

for build in a64 a32 cortex-m0 cortex-m3; do
  must emu_build $build $build -Os -g "$HERE/programs/sorter.c"
  must emu_trace $build $build $build conditions > /dev/null
  must emu_decode $build -q --branches=$build.txt --stats=$build.json
  expected $build $build $build > $build.expected
  check_same "$build: the branches are objdump's, with the emulator's counts" \
    $build.expected $build.txt
  check_equal "$build: --stats has their totals" \
    "$(awk '!/^#/ { n++; both += $2 && $3 } END { print n, both }' $build.expected)" \
    "$(jq -r '.object_code | "\(.branches) \(.both_ways)"' $build.json)"
  check_equal "$build: its functions add up to the instructions that ran" \
    "$(emu_total $build.counts)" \
    "$(jq '[.object_code.images[].functions[].executions] | add' $build.json)"
done
check_equal "a function that never ran has its totals" '0 true' \
  "$(jq -r '.object_code.images[0].functions[] | select(.name == "complain")
    | "\(.instructions_run) \(.instructions > 0)"' a64.json)"
check_equal "a source file has the instructions of its functions" \
  "$(jq '[.object_code.images[0].functions[]
    | select(.name // "" | test("^(main|compare|classify|complain)$")).instructions] | add' a64.json)" \
  "$(jq '.object_code.images[0].files[] | select(.path | endswith("sorter.c")).instructions' a64.json)"

# reached PREFIX CONDITION: count the other conditional instructions that ran.
reached() { awk "\$4 == \"other\" && $2" "$1.conditions" | wc -l; }
n_ran=$(grep -vc '^#' cortex-m3.counts)
check_equal "with ETMv4, a conditional instruction is undecided and not run" \
  "$(reached cortex-m3 1) $((n_ran - $(reached cortex-m3 1)))" \
  "$(jq -r '.object_code | "\(.instructions_undecided) \(.instructions_run)"' cortex-m3.json)"
check_exit "the summary says so" 0 'does not show the outcome of [0-9]+ conditional' \
  emu_decode cortex-m3 --branches=again.txt
must emu_trace cortex-m3 cortex-m3 etm3 conditions protocol=etmv3 > /dev/null
must emu_decode etm3 -q --branches=etm3.txt --stats=etm3.json
check_same "ETMv3 gives the same branches" cortex-m3.expected etm3.txt
# shellcheck disable=SC2016 # The condition is awk's.
check_equal "with ETMv3, one that never passed its condition did not run" \
  "0 $((n_ran - $(reached etm3 '$2 == 0')))" \
  "$(jq -r '.object_code | "\(.instructions_undecided) \(.instructions_run)"' etm3.json)"

must aarch64-linux-gnu-strip -o stripped a64
must etm2gcda -q --elf="$PWD/stripped" a64.etm --branches=stripped.txt
check_equal "a stripped image has the same branches" "$(sed 1d a64.expected)" \
  "$(sed 1d stripped.txt)"

must emu_build cortex-m3 data "$HERE/programs/among-data.S" -g
must emu_trace cortex-m3 data data
must emu_decode data -q --branches=data.txt --stats=data.json
check_equal "data and padding are not counted as code" '10 2' \
  "$(jq -r '.object_code.images[0].files[] | select(.path | endswith("among-data.S"))
    | "\(.instructions) \(.branches)"' data.json)"
