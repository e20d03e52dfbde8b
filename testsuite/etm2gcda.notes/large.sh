#!/bin/bash
# Functions of thousands of cases or labels get the counts of an instrumented
# run.  The limit of such a switch is too large for an immediate operand.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 cortex-m4 cortex-m0

# switch_of N: print a program in which two thirds of N cases run.
switch_of() {
  printf 'volatile unsigned s;\nvoid f (unsigned x)\n{\n  switch (x)\n  {\n'
  seq 0 $(($1 - 1)) | sed 's/.*/  case &:\n    s += &;\n    break;/'
  printf '  }\n}\nint main (void)\n{\n  for (unsigned i = 0; i < %d; i++)\n' "$1"
  printf '    if (i %% 3)\n      f (i);\n  return 0;\n}\n'
}

# check_large NAME TARGET...: compare the counts of NAME.c on each TARGET.
check_large() {
  run_instrumented a64 "$1" "$1.c"
  for target in "${@:2}"; do
    trace_noted "$target" "$1-$target" "$1.c"
    fill_notes "$1-$target"
    check_as_instrumented "$1 on $target" "$1" "$1-$target"
    check_equal "$1 on $target is matched without doubt" "0 0" \
      "$(notes_stat "$1-$target" functions_{unmatched,uncertain})"
  done
}

switch_of 300 > cases-300.c
check_large cases-300 cortex-m0 cortex-m4 a32
switch_of 4200 > cases-4200.c
check_large cases-4200 a64

# --gcov has no notes to tell it of the cases that never ran.
for run in cases-300-cortex-m0:300 cases-4200-a64:4200; do
  must emu_decode "${run%:*}/app" -q "--gcov=${run%:*}.gcov"
  check_equal "--gcov has each of ${run#*:} cases that never ran" \
    $((${run#*:} / 3)) "$(listing "${run%:*}.gcov" | grep -c '#####.*s +=')"
done

{
  printf 'volatile unsigned s;\nvoid f (unsigned x)\n{\n'
  for ((i = 0; i < 300; i++)); do
    printf 'l%d:\n  s += %d;\n  if (--x == 0)\n    return;\n' "$i" "$i"
    printf '  if (s & 4)\n    goto l%d;\n' $(((i * 37 + 11) % 300))
  done
  printf '}\nint main (void)\n{\n  f (2000);\n  return 0;\n}\n'
} > labels.c
check_large labels a64
