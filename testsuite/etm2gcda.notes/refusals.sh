#!/bin/bash
# Notes that are not the binary's are refused by name, and nothing is written.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64

cat > original.c << 'EOF'
volatile int sink;
int twice (int n) { return 2 * n; }
int step (int n)
{
  if (n > 1)
    sink += twice (n);
#ifndef LEAN
  sink--;
#endif
  return sink;
}
#ifndef FEWER
int extra (void) { return 1; }
#endif
#ifdef MORE
int more (void) { return 2; }
#endif
int main (void)
{
  for (int i = 0; i < 4; i++)
    step (i);
  return 0;
}
EOF
echo 'int fine (void) { return 1; }' > fine.c
cp original.c unit.c
trace_noted a64 run unit.c fine.c
cp run/app-unit.gcno good.gcno

# renote FOLDER EDIT FLAG...: replace the unit's notes by those of its source as
# the sed script EDIT changes it.
renote() {
  sed "$2" original.c > unit.c
  must emu_build a64 "$1/app-unit.o" -c -g -ftest-coverage "${@:3}" unit.c
  cp original.c unit.c
}

# refused NAME PATTERN [FOLDER]
refused() {
  check_exit "$1" 1 "app-unit.gcno: .*$2" \
    emu_decode "${3:-run}/app" "--notes=${3:-run}"
}

other='another compilation of unit.c .*'
renote run '1s/^/\n/'
refused "a line was added" "$other they have .* at unit.c:[0-9]+"
renote run 's/^int step/long step/'
refused "a function moved along its line" "$other they have step at"
renote run 's/extra/added/'
refused "a function was renamed" "$other they lack the function extra"
renote run '' -DLEAN
refused "a statement was compiled out" "$other they lack unit.c:8"
renote run '' -DFEWER
refused "a function was compiled out" "$other they lack the function extra"
renote run '' -DMORE
refused "a function was compiled in" "$other the code lacks their more"
renote run '' -O2
refused "the notes are of an optimised build" "$other"
need gcc-11
must gcc-11 -c -ftest-coverage -o run/app-unit.o unit.c
refused "another GCC wrote them" "$other GCC 11.[0-9]+ wrote them"
check_equal "no refusal wrote a file" none "none$(find run -name '*.gcda')"
check "--exclude passes over stale notes" \
  emu_decode run/app -q --notes=run --exclude=unit.c

trace_noted a64 optimised -O2 unit.c
renote optimised ''
refused "only the code is optimised" "$other.*without optimisation" optimised
trace a64 optimised/app -O2 unit.c
renote optimised '' -O2
refused "the optimised code had no notes" "without -ftest-coverage" optimised

# An edit within a line changes no place, but the branches no longer pair off.
renote run 's/n > 1/n > 1 \&\& sink/'
fill_notes run
check "a condition was edited" grep -q 'warning: .*app-unit.gcno: .* step$' run/log

size=$(wc -c < good.gcno)
for length in 0 7 $((size / 3)) $((size / 2)) $((size - 2)); do
  head -c "$length" good.gcno > run/app-unit.gcno
  refused "notes cut after $((100 * length / size))%" .
done

mkdir empty foreign
check_exit "a folder without notes" 1 "empty: no .gcno file.*-ftest-coverage" \
  emu_decode run/app --notes=empty
check_exit "no such folder" 1 "absent: .*No such file" \
  emu_decode run/app --notes=absent
echo 'int unrelated (void) { return 0; }' > unrelated.c
must emu_build a64 foreign/unrelated.o -c -ftest-coverage unrelated.c
check_exit "only another program's notes" 1 "unrelated.gcno: neither these" \
  emu_decode run/app --notes=foreign

# Damage anywhere ends in a result or in a refusal.
RANDOM=1
statuses=
for _ in {1..40}; do
  cp good.gcno run/app-unit.gcno
  printf '%b' "\\x0$((RANDOM % 10))" | dd of=run/app-unit.gcno bs=1 \
    seek=$((RANDOM % size)) conv=notrunc status=none
  emu_decode run/app -q --notes=run 2> /dev/null
  statuses+=$?$'\n'
done
check_equal "damaged notes" "0 1" "$(sort -u <<< "$statuses" | xargs)"
