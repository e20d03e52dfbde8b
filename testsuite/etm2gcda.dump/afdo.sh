#!/bin/bash
# An AutoFDO profile of each version is shown as a tree.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/records.bash
. "$HERE/records.bash"
need jq

# in_version_3 COMMAND...
in_version_3() { [ "$version" != 3 ] || "$@"; }

# The sections' lengths are nonsense, which GCC allows.
profile() {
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

cat > expected.txt << 'EOF'
`main' head=5
  3.2: 900
    calls `step': 850
  -1: 120
  4: inlined `step'
    1: 80
EOF
for version in 1 2 3; do
  UNIT=$((version == 1 ? 4 : 1))
  emit "$(profile)" > a.afdo
  must gcov-dump-ext a.afdo > listing.txt
  sed -En "s/ in .a.c'//; s/, timestamp=42//; s/^a.afdo: {16}//p" listing.txt \
    > actual.txt
  check_same "version $version" expected.txt actual.txt
  check_equal "version $version as JSON" "[$version,-1,\"step\",850,80]" \
    "$(gcov-dump-ext --json a.afdo | jq -c '[.version, (.functions[0]
      | .positions[1].line_offset, (.positions[0].targets[0] | .name, .count),
        .callsites[0].positions[0].count)]')"
done

must gcov-dump-ext -l a.afdo > listing.txt
check "version 3 has files and timestamps" \
  grep -qF "main' in \`a.c' head=5, timestamp=42" listing.txt
check "version 3 has a summary" \
  grep -q 'total=1100, max=900, max_head=5, counts=3, functions=1' listing.txt
check "and its rows" grep -q 'cutoff=990000, min_count=80, counts=3' listing.txt

head -c -20 a.afdo > cut.afdo
check_exit "a cut function is an error" 1 'cut.afdo: offset 0x[0-9a-f]+: .*cut' \
  gcov-dump-ext cut.afdo
check "after the part that is whole" grep -q "4: inlined .step" stdout.txt
patch_words a.afdo 4 4
check_exit "a newer version is refused" 1 'AutoFDO version 4 is not one of' \
  gcov-dump-ext a.afdo
