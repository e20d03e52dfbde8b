# shellcheck shell=bash
# Compare our reading of debug information with addr2line's.  A test sources
# this after test.sh.
#
# The judge is LLVM's addr2line.  That of binutils 2.40 gives the wrong file
# for a DWARF 5 sequence that begins in a header, and cannot read split DWARF.
# A test may name another release of it in ADDR2LINE.

: "${ADDR2LINE:=llvm-addr2line}"
need "$ADDR2LINE" llvm-objcopy llvm-readelf

# Programs without a C library, so that all their code has lines.  They are
# copied, so that their names are relative.
copy_in "$HERE"/programs/* .
# shellcheck disable=SC2034 # For the tests.
BARE=(-nostdlib -static -ffreestanding -fno-exceptions -fno-unwind-tables
  -fno-asynchronous-unwind-tables -Iinclude)

# code_addresses ELF: print every other address of its executable sections.
code_addresses() {
  local start size
  llvm-readelf -SW "$1" | sed 's/^.*\] *//' \
    | awk '$7 ~ /AX/ { print $3, $5 }' \
    | while read -r start size; do
      seq $((16#$start)) 2 $((16#$start + 16#$size - 1))
    done | xargs printf '0x%x\n'
}

normalise_paths() {
  sed -e ':a; s,/\./,/,; s,/[^/.][^/]*/\.\./,/,; ta' -e 's,^\./,,'
}

# ask_addr2line ELF: write addresses.txt, and the inline stack of each to
# expected.txt.  Symbols are removed first, or it would fall back on them.
ask_addr2line() {
  code_addresses "$1" > addresses.txt
  llvm-objcopy --strip-all --keep-section='.debug*' --wildcard "$1" "$1.judged"
  "$ADDR2LINE" -afi -e "$1.judged" < addresses.txt | normalise_paths \
    > expected.txt
  must grep -q '\.[ch]c*:[1-9]' expected.txt
}

# check_stacks NAME ELF [OPTION]...: pass if we say of ELF what addr2line last
# said.  The options are those of source-dump.
check_stacks() {
  source-dump "${@:3}" stacks "$2" < addresses.txt > actual.txt || : > actual.txt
  check_same "$1" expected.txt actual.txt
}

# check_source NAME ELF: both of the above.
check_source() {
  ask_addr2line "$2"
  check_stacks "$1" "$2"
}

# check_refused NAME PATTERN ELF [OPTION]...: pass if reading all of ELF fails
# with a message that matches.
check_refused() {
  check_exit "$1" 1 "$2" source-dump "${@:4}" units "$3"
}
