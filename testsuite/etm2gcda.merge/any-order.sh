#!/bin/bash
# Any order and grouping gives the same bytes, with or without the ELF.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"

build_modes app 1
mkdir host1 host2 && cp app host1/copy && cp app host2/app
record host2/app 4 a
record host1/copy 9 b
record app 20 c
record app 7 d

merge all.gcda {a,b,c,d}.gcda
check_equal "a loop's line has its trips" 40 "$(line_count all.gcda loop)"
check_equal "a line that one run reached" 1 "$(line_count all.gcda thirds)"
check_equal "a line that never ran" 0 "$(line_count all.gcda never)"
check_equal "a unit that never ran has no lines" null "$(line_count a.gcda thirds)"
check_equal "one build is one image" '["app"]' "$(query all.gcda '[.images[].path]')"
check_equal "each file is named once" 2 "$(query all.gcda '.string_table | length')"

must etm2gcda -q --elf=app --counts=counts.txt all.gcda
cat {a,b,c,d}.counts | awk '!/^#/ { n[$1] += $2 } END { for (a in n) print a, n[a] }' \
  | sort > true.txt
check_same "counts are the sums of the true ones" true.txt \
  <(grep -v '^#' counts.txt | sort)

outputs() { must etm2gcda -q --gcov="$1" --counts="$1.counts" "${@:2}"; }
mapfile -t described < c.args
outputs direct "${described[@]}" -o direct.gcda {a,b,c,d}.etm
check_same "as one decode of all the captures" all.gcda direct.gcda
merge mixed.gcda "${described[@]}" a.etm b.gcda c.gcda d.etm
check_same "as captures and profiles together" all.gcda mixed.gcda
outputs later --elf=app all.gcda
check "other outputs can be made later" diff -r direct later

# try NAME OPTION...: merge in other orders and trees.
try() {
  merge reversed.gcda "${@:2}" {d,c,b,a}.gcda
  check_same "reversed, $1" all.gcda reversed.gcda
  merge left.gcda "${@:2}" {b,a}.gcda
  merge - {c,d}.gcda > right.gcda
  merge tree.gcda "${@:2}" right.gcda - < left.gcda
  check_same "as a tree, $1" all.gcda tree.gcda
  merge tree.gcda "${@:2}" tree.gcda
  check_same "alone and in place, $1" all.gcda tree.gcda
}
try "with the ELF at its paths"
mv app Aaa && rm -r host1 host2
try "without the ELF"
try "with the ELF under another name" --elf=Aaa
must aarch64-linux-gnu-strip -o stripped Aaa
try "with a stripped ELF" --elf=stripped
check_exit "an output that needs the ELF says so" 1 'app.*--elf' \
  etm2gcda --gcov=cov all.gcda

record stripped 9 bare
check_equal "an image without DWARF has counts by address" '[true,[]]' \
  "$(query bare.gcda '[(.images[0].ranges | length > 0), .line_counts]')"
merge lines.gcda --elf=Aaa bare.gcda
check_equal "and gets its lines later" 9 "$(line_count lines.gcda loop)"

# Hosts that disagree about the source's folder.
record Aaa 3 x --prefix-map="$HERE"=/x
record Aaa 4 y --prefix-map="$HERE"=/y
merge xy.gcda x.gcda y.gcda
rm Aaa
merge yx.gcda y.gcda x.gcda
check_same "differing prefix maps" xy.gcda yx.gcda
merge z.gcda --prefix-map=/x=/z --prefix-map=/y=/z xy.gcda
check_equal "a prefix map applies to a profile" \
  '["/z/programs/modes.c","/z/programs/other.c"]' "$(query z.gcda '.string_table | sort')"
