#!/bin/bash
# An ELF file that a rebuild overwrites during a run gives the right result, or
# an error that says so.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need a64
need xz
copy_in "$HERE/programs/regions.c" .
must emu_build a64 small -O0 -g '-D__attribute__(x)=' regions.c
must emu_trace a64 small run
mapfile -t registers < <(grep -v '^--elf' run.args)
convert() { etm2gcda -q "${registers[@]}" --gcov=cov --include=regions.c "$@"; }
must convert -e small run.etm
mv cov expected

# during ELF COMMAND...: convert with a copy of ELF, called app, and run COMMAND
# once that is open.  A pipe holds less than the zeros, so they have been read
# by then.
during() {
  rm -rf cov && cp "$1" app
  {
    head -c 4M /dev/zero && "${@:2}" && cat run.etm
  } | convert -e app --input-format=bare - 2> stderr.txt
}

# is_right: the report is the one that the untouched file gives.
is_right() { diff -r expected cov; }

must during small truncate -s 0 app
check "a file that is emptied" is_right
must during small cp /bin/sh app
check "a file that is overwritten" is_right

# The DWARF of a large file is read when it is wanted.
must aarch64-linux-gnu-objcopy --dump-section .debug_str=strings small unused
truncate -s 9M strings
must aarch64-linux-gnu-objcopy --update-section .debug_str=strings small large
must during large rm app
check "a large file that is deleted" is_right
if during large truncate -s 4096 app; then
  check "a large file that is cut" is_right
else
  check "a large file that is cut" grep -q 'app: .*changed during the run' stderr.txt
fi

must xz -k small
must during small.xz true
check "a compressed file" is_right
