#!/bin/bash
# Compressed debug sections.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc arm-none-eabi-gcc
sources=(-O2 -g main.c lib/total.c scale.c)
must aarch64-linux-gnu-gcc "${BARE[@]}" -o aarch64-linux-gnu "${sources[@]}"
must arm-none-eabi-gcc "${BARE[@]}" -mbig-endian -o arm-none-eabi "${sources[@]}"

for triple in arm-none-eabi aarch64-linux-gnu; do
  ask_addr2line $triple
  for method in zlib-gnu zlib zstd; do
    must $triple-objcopy --compress-debug-sections=$method $triple packed
    must test "$(stat -c %s packed)" -lt "$(stat -c %s $triple)"
    check_stacks "$method, $triple" packed
  done
done

# spoil OFFSET BYTES: write into the compressed .debug_info.
spoil() {
  local start
  start=$(llvm-readelf -SW packed | sed 's/^.*\] *//' \
    | awk '$1 == ".debug_info" { print $4 }')
  cp packed spoiled
  printf '%b' "$2" | dd of=spoiled bs=1 seek=$((16#$start + $1)) \
    conv=notrunc status=none
}
spoil 0 '\x09'
check_refused "an unknown method" 'error: .*neither zlib nor zstd' spoiled
spoil 13 '\x01'
check_refused "an impossible size" 'error: .*debug_info.*impossible' spoiled
spoil 24 'junk'
check_refused "corrupt data" 'error: .*debug_info.*corrupt' spoiled
