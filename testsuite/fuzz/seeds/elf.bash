# shellcheck shell=bash
# The seeds of the target that reads ELF files.

seeds_elf() {
  local programs=$TOP_SRCDIR/testsuite/etm2gcda.source/programs
  local -a small=(-nostdlib -static -ffreestanding -fno-exceptions -Os
    -ffunction-sections "-Wl,-N,--gc-sections,--unresolved-symbols=ignore-all")
  arm-none-eabi-gcc "${small[@]}" -mthumb -g -DDEAD -e reset \
    -T "$programs/zero.ld" -o "$1/at-zero" "$programs/zero.c" 2> /dev/null \
    && clang --target=thumbv7em-none-eabi -fuse-ld=lld "${small[@]}" -gdwarf-4 \
      -e main -o "$1/regions" "$programs/regions.c" \
    && clang --target=aarch64-linux-gnu -fuse-ld=lld "${small[@]}" -gdwarf-5 -gz \
      -e main -o "$1/compressed" "$TOP_SRCDIR/testsuite/etm2gcda.dump/programs/hot.cc" \
    && aarch64-linux-gnu-gcc "${small[@]}" -g '-fdebug-prefix-map=/=C:\fw/' \
      -o "$1/inlined" "$SEED_SOURCE" 2> /dev/null \
    && gzip -n < "$1/regions" > "$1/regions.gz"
}
