#!/bin/bash
# At -O0 gcov says the same of our counts as of an instrumented run: every line,
# call and branch, in order.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.notes/notes.bash
. "$HERE/notes.bash"
emu_need a64 thumb cortex-m4 cortex-m0

for source in "$TORTURE" "$HERE/programs/lowering.c"; do
  name=$(basename "$source" .c)
  run_instrumented a64 "$name" "$source"
  for target in a64 a32 cortex-m4 cortex-m0; do
    trace_noted "$target" "$name-$target" "$source"
    fill_notes "$name-$target"
    check_as_instrumented "$name on $target" "$name" "$name-$target"
    check_equal "$name on $target is matched without doubt" "0 0 0" \
      "$(notes_stat "$name-$target" functions_{unmatched,uncertain,trimmed})"
  done
done

# header FILE: print its version, stamp, and each function's checksums.
header() {
  gcov-dump "$1" | grep -Eo "version .*|stamp .*|ident=.*cfg_checksum=0x\w+"
}
need gcov-dump
header torture-a64/*.gcno > notes.txt
header torture-a64/*.gcda > data.txt
check_same "the version, stamp and checksums are the notes'" notes.txt data.txt
