#!/bin/bash
# PMU records have addr2line's lines, and share an image with its trace.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
need llvm-addr2line

build_modes app 1
record app 9 run
# From just before main, in the C library's code, which has no lines.
first=$(printf '0x%x' $(($(emu_symbol a64 app main) - 128)))
printf '%s\n' 'exec app' "$(perf_maps run)" "samples 2000 $first 360" > script
must perfgen misses.data misses < script > /dev/null
must perfgen loads.data weights=1 < script > /dev/null
merge samples.gcda --elf=app misses.data loads.data

for kind in load_latency branch_mispredicts; do
  query samples.gcda ".${kind}[].address" | llvm-addr2line -e app \
    | sed 's/.*:0$/null:0/' > expected.txt
  must grep -q 'null:0' expected.txt
  must grep -q 'modes.c.*discriminator' expected.txt
  check_same "$kind: each address has its place, or keeps its record" \
    expected.txt <(query samples.gcda ".${kind}[] | \"\\(.file):\\(.line)\"
      + if .discriminator > 0 then \" (discriminator \\(.discriminator))\"
        else \"\" end")
done

merge direct.gcda --elf=app loads.data misses.data run.gcda
rm app
merge later.gcda run.gcda samples.gcda
check_same "samples and trace merge without the ELF" direct.gcda later.gcda
check_equal "into one image, which has both" '[[true,true]]' \
  "$(query later.gcda '[.images[] | [.ranges, .samples | length > 0]]')"
