# shellcheck shell=bash
# The seeds of the targets that read trace profiles and GCC's files.

seeds_merge() {
  seed_traces && cp "$TOP_SRCDIR/testsuite/etm2gcda.dump/data/format-1.gcda" \
    "$1" && emu_decode thumb -q -o "$1/thumb.gcda"
}

seeds_gcov() {
  local gcc version
  seeds_merge "$1" || return
  echo 'int main (int n) { return n > 1 && n < 5; }' > unit.c
  for version in 1 2 3; do afdo_sample $version > "$1/$version.afdo"; done
  (cd "$1" && make_old_samples)
  for gcc in 11 12; do
    gcc-$gcc -ftest-coverage -fprofile-generate -o unit unit.c && ./unit \
      && mv unit.gcno "$1/$gcc.gcno" && mv unit.gcda "$1/$gcc.gcda" || return
  done
  for version in 402 408; do
    clang -c -ftest-coverage -Xclang "-coverage-version=$version*" unit.c \
      && mv unit.gcno "$1/clang-$version.gcno" || return
  done
}
