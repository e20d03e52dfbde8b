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

# A stripped library is mapped, so it cannot give a result.
cat > library.S << 'END'
	.global	spin
	.type	spin, %function
	.space	300000
spin:	ret
END
echo 'void spin (void); int main (void) { spin (); return 0; }' > caller.c
must emu_build a64 library.so -shared -s library.S
must emu_build a64 caller -no-pie -g caller.c ./library.so
must emu_trace a64 caller shared
cp library.so intact.so

# with_library COMMAND...: decode, and run COMMAND once the library is open.
with_library() {
  cp intact.so library.so
  { head -c 4M /dev/zero && "$@" && cat shared.etm; } \
    | EMU_INPUT=- emu_decode shared -q --input-format=bare --counts=counts.txt
}
check_exit "a library that is cut" 1 'during the run' \
  with_library truncate -s 0 library.so
check_exit "a library that is written again" 1 'library.so: .*changed during the run' \
  with_library dd if=intact.so of=library.so conv=notrunc status=none
check "a library that is replaced, as by a package manager" \
  with_library install intact.so library.so
