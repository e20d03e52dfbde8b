#!/bin/bash
# A kernel module, whose sections all start at 0 in its file.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
# The judge reads the same module after a full link.

for triple in aarch64-linux-gnu arm-linux-gnueabihf; do
  need $triple-gcc
  must $triple-gcc "${BARE[@]}" -O2 -g -fno-pie -r -Wl,--build-id=none \
    -o full.ko main.c lib/total.c scale.c
  must $triple-ld -T module.ld -o linked full.ko
  ask_addr2line linked
  must grep -qx twice expected.txt
  check_stacks "$triple" full.ko

  must $triple-objcopy --only-keep-debug --compress-debug-sections=zstd \
    full.ko module.ko.debug
  must $triple-objcopy --strip-debug --add-gnu-debuglink=module.ko.debug \
    full.ko module.ko
  check_stacks "$triple, with a separate file" module.ko
done
