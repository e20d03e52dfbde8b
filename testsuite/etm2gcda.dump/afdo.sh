#!/bin/bash
# An AutoFDO profile of each version is shown as a tree.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.dump/samples.bash
. "$HERE/samples.bash"
need jq

cat > expected.txt << 'EOF'
`main' head=5
  3.2: 900
    calls `step': 850
  -1: 120
  4: inlined `step'
    1: 80
EOF
for version in 1 2 3; do
  afdo_sample "$version" > a.afdo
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
