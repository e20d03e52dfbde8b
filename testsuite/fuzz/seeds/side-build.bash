# shellcheck shell=bash
# The seed of the target that reads the notes and the dump of a side build.

seeds_side_build() {
  local size
  cat > small.c << 'EOF'
int (*hook) (int);
int f (int n)
{
  while (n % 3 > 1)
    switch (n) { case 2: n = hook (n); break; case 5: return f (n - 1); default: n--; }
  return n;
}
EOF
  emu_build a64 small.o -c -O2 -g -fprofile-generate -ftest-coverage \
    -fdump-ipa-profile-lineno-blocks-details-uid small.c || return
  size=$(wc -c < small.gcno)
  {
    emit "$(printf '\\0%o\\0%o' $((size & 255)) $((size >> 8)))"
    cat small.gcno small.c.*.profile
  } > "$1/small"
}
