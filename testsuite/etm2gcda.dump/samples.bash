# shellcheck shell=bash
# Small files of the kinds that no tool at hand can write.

# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$TOP_SRCDIR/testsuite/etm2gcda.dump/records.bash"

# in_version_3 COMMAND...
in_version_3() { [ "$version" != 3 ] || "$@"; }

# The sections' lengths are nonsense, which GCC allows.
afdo_words() {
  words 0x67636461 "$version" 0
  in_version_3 words 0xa8000000
  in_version_3 counters 1100 900 5 3 1 1
  in_version_3 words 990000
  in_version_3 counters 80 3
  words 0xaa000000 12345
  in_version_3 words 1
  in_version_3 strings a.c
  words 3
  strings '' && in_version_3 words -1
  strings main && in_version_3 words 0
  strings step && in_version_3 words -1
  words 0xac000000 0 1
  counters 5 && in_version_3 counters 42
  words 1 2 1
  words 0x00030002 1 && counters 900 && words 7 && counters 2 850
  words 0xffff0000 0 && counters 120
  words 0x00040000 2 1 0
  words 0x00010000 0 && counters 80
  words 0xae000000 0 0
}

# afdo_sample VERSION: print an AutoFDO profile.
afdo_sample() {
  local version=$1 UNIT=$(($1 == 1 ? 4 : 1))
  emit "$(afdo_words)"
}

# Make 4.7.gcno, 4.7.gcda and 4.8.gcda, and Google's PMU files in their two
# layouts: named.gcda and tagged.gcda.
make_old_samples() {
  emit "$(words 0x67636e6f 0x3430372a 77)" \
    "$(record 0x01000000 "$(words 5 6 7)" "$(strings main a.c)" "$(words 9)")" \
    "$(record 0x01410000 "$(words 0 0 0)")" \
    "$(record 0x01430000 "$(words 0 1 4)")" \
    "$(record 0x01450000 "$(words 1 0)" "$(strings a.c)" "$(words 9 11 0 0)")" \
    "$(record 0x01450000 "$(words 2 12 0 0)")" > 4.7.gcno
  emit "$(words 0x67636461 0x3430372a 77)" \
    "$(record 0xa3000000 "$(words 0xabc 1 2)" "$(counters 30 20 25)")" \
    "$(record 0x01000000 "$(words 5 6 7)")" \
    "$(record 0x01a90000 "$(counters 0x100000002)")" "$(words 0)" > 4.7.gcda
  emit "$(words 0x67636461 0x3430382a 78)" \
    "$(record 0xa3000000 "$(words 1 1 1)" "$(counters 3 3 3)" \
      "$(words 0 2 0 0 0 0 0 0 4)" "$(counters 5 6)")" "$(words 0)" > 4.8.gcda

  local header load miss
  header=$(words 0x67636461 0x3430372a 0)
  header+=$(record 0xa9000000 "$(strings cpu host 2.6 c d f)")
  load=$(words 9 2406 2406 1 2 3 4 5 6 7)$(counters 0x400123)$(words 10 2)
  miss=$(words 8 50 100)$(counters 0x400456)$(words 20 0)
  emit "$header" "$(record 0xa5000000 "$load" "$(strings a.c)")" \
    "$(record 0xa7000000 "$miss" "$(strings long.cc)")" > named.gcda
  emit "$header" "$(record 0xa5000000 "$load" "$(words 1)")" \
    "$(record 0xa7000000 "$miss" "$(words 2)")" \
    "$(record 0xad000000 "$(words 0)" "$(strings a.c)")" \
    "$(record 0xad000000 "$(words 1)" "$(strings long.cc)")" > tagged.gcda
}
