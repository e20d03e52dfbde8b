#!/bin/bash
# Which notes get which counts: units that never ran or were not linked, sources
# of one name, filters, moved trees, and link-time optimisation.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64

# define FILE NAME: write a source with the function NAME on lines 1 to 6.
define() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "int $2 (int n)" '{' '  if (n > 1)' '    return n;' \
    '  return 0;' '}' > "$1"
}
define src/a/util.c in_a
define src/b/util.c in_b
define src/idle.c idle
define src/spare/util.c in_a
define src/body.inc included
echo '#include "body.inc"' > src/wrapper.c
echo 'int table[] = { 1 };' > src/data.c
cat > src/main.c << 'EOF'
int in_a (int), in_b (int), included (int);
int main (void)
{
  for (int i = 0; i < 5; i++)
    in_a (i);
  return in_b (0) + included (1) + included (1);
}
EOF

# build FOLDER FLAG...: compile every source, link all but one, and trace.
build() {
  local unit
  for unit in main a/util b/util idle spare/util wrapper data; do
    mkdir -p "$(dirname "$1/$unit")"
    must emu_build a64 "$1/$unit.o" -c -g -ftest-coverage "${@:2}" "src/$unit.c"
  done
  trace a64 "$1/app" "${@:2}" "$1"/{main,a/util,b/util,idle,wrapper,data}.o
}

# calls FOLDER: print how often each unit's function ran; "-" without a .gcda.
calls() {
  local unit
  for unit in a/util b/util idle spare/util wrapper; do
    if [ -f "$1/$unit.gcda" ]; then
      figures gcov "$1/$unit.gcda" | awk '$2 == "calls" { print $3 }'
    else
      echo -
    fi
  done | xargs
}

build plain
must emu_decode plain/app -q --gcov=plain/own --include=main.c
cp plain/own/*.gcda own.gcda
fill_notes plain
check_equal "each unit has its own counts" "5 1 0 0 2" "$(calls plain)"
check_equal "--stats tells the unlinked one" "6 1 4" \
  "$(notes_stat plain files files_not_linked functions_matched)"
check "the files of --gcov are left alone" cmp own.gcda plain/own/*.gcda
rm -r plain/own
check_report_tools "several units" plain
check_equal "units that never ran or were not linked are in lcov's total" \
  "DA:1,0 DA:3,0 DA:4,0 DA:5,0 DA:1,0 DA:3,0 DA:4,0 DA:5,0" \
  "$(awk '/^SF:/ { on = /idle.c|spare.util.c/ } on && /^DA:/' plain.info | xargs)"
check_equal "and in gcovr's" "24 14" \
  "$(jq -r '"\(.line_total) \(.line_covered)"' plain.json)"

find plain -name '*.gcda' -delete
fill_notes plain --exclude=src/b --exclude='*.inc'
check_equal "--exclude" "5 - 0 0 -" "$(calls plain)"
find plain -name '*.gcda' -delete
fill_notes plain --include=util.c --exclude=spare
check_equal "--include" "5 1 - - -" "$(calls plain)"
check_exit "filters that leave nothing" 1 "leave none of the notes" \
  emu_decode plain/app --notes=plain --include=absent.c

echo precious > outside.txt
ln -sf ../../outside.txt plain/a/util.gcda
fill_notes plain plain/app.etm
check_equal "a link leads nothing out of the folder" precious "$(cat outside.txt)"
check_equal "two traces add up" "10 2 0 0 4" "$(calls plain)"

cp plain/a/util.gcno plain/a/work.gcno
fill_notes plain
check_equal "a copy of notes does not double their counts" "util.c:1 calls 5" \
  "$(figures gcov plain/a/{util,work}.gcda | grep calls)"
check "and is named" grep -q 'work.gcno: shown as never run' plain/log
rm plain/a/work.* plain/b/util.gcno
fill_notes plain
check "a unit whose notes are missing is named" \
  grep -q 'no notes for 1 of the units.*src/b/util.c' plain/log

build collected -ffunction-sections -Wl,--gc-sections
fill_notes collected
check_equal "--gc-sections" "5 1 0 0 2" "$(calls collected)"

build mapped "-fdebug-prefix-map=$PWD=/elsewhere"
fill_notes mapped "--prefix-map=/elsewhere=$PWD"
check_equal "paths that --prefix-map restores" "5 1 0 0 2" "$(calls mapped)"
fill_notes mapped
check_equal "paths that differ from the notes'" "5 1 0 0 2" "$(calls mapped)"

build linked-late -flto
fill_notes linked-late
check_equal "-flto" "5 1 0 0 2" "$(calls linked-late)"
