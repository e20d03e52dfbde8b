#!/bin/bash
# Units, the names of their files, and the choice of sources.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64
mkdir -p src/left src/right src/include
cat > src/include/shared.h << 'END'
static inline int shared (int x)
{
  return x + 1;
}
END
for side in left right; do
  cat > src/$side/util.c << END
#include "../include/shared.h"
int $side (int x)
{
  return shared (x);
}
END
done
cat > src/main.c << 'END'
int left (int);
int main (void)
{
  return left (left (-2));
}
END
(cd src && must emu_build a64 ../app -g -O0 main.c left/util.c right/util.c) \
  || exit
must emu_trace a64 ./app app

# summary FOLDER: each source with its count of lines run and lines in all.
summary() {
  local folder=$PWD/$1
  (cd / && gcov --json-format --stdout "$folder"/*.gcda) | jq -rs \
    --arg here "$PWD/" '[.[].files[] | {file} + .lines[]] | group_by(.file)[]
      | "\(.[0].file | ltrimstr($here)) \(map(select(.count > 0)) | length)"
        + "/\(length)"' | xargs
}

# selected OPTION...: the summary of a fresh folder.
selected() {
  rm -rf app.cov && cover app "$@" && summary app.cov
}

check_equal "units of one base name, one of which never ran" \
  "src/include/shared.h 2/4 src/left/util.c 2/2 src/main.c 2/2 src/right/util.c 0/2" \
  "$(selected)"
check_equal "only they have a checksum in their names" "main util-X util-X" \
  "$(basename -s .gcda app.cov/*.gcda | sed -E 's/-[0-9a-f]{8}$/-X/' | xargs)"
mkdir elsewhere
(cd elsewhere && gcov ../app.cov/*.gcda > /dev/null)
check "gcov finds the sources from any folder" \
  grep -q '^ *1: *4:  return left (left (-2));' elsewhere/main.c.gcov

cp -r app.cov first.cov
cover app -j2
check "a second run gives the same bytes" diff -r first.cov app.cov
check "and has nothing to say" test ! -s app.log

check_exit "files of an earlier run are pointed out" 0 \
  '4 coverage files here are not from this run, such as util-' \
  emu_decode app --gcov=app.cov --include=main.c
check_equal "--include by folder" "src/left/util.c 2/2" \
  "$(selected --include=left)"
check_equal "--include of a header alone" "src/include/shared.h 2/4" \
  "$(selected '--include=*.h')"
check_equal "--exclude wins" "src/main.c 2/2 src/right/util.c 0/2" \
  "$(selected "--include=$PWD/src/" --exclude=include '--exclude=le*ft/util.c')"
check_exit "a pattern matches whole names" 1 'leave no source file' \
  emu_decode app --gcov=none --include=eft
check "and the failure leaves no folder" test ! -e none

mv src moved
check_equal "--prefix-map" "moved/main.c 2/2" \
  "$(selected "--prefix-map=$PWD/src=$PWD/moved" --include=main.c)"
mv moved src && rm src/right/util.c
check_equal "an absent source among present ones is left out" \
  "src/include/shared.h 2/4 src/left/util.c 2/2 src/main.c 2/2" "$(selected)"
check "with a warning" grep -q 'absent and left out.*right/util.c' app.log
check_equal "unless it is asked for" "src/right/util.c 0/2" \
  "$(selected --include=right)"

mkdir notes
must emu_build a64 notes/main.o -c -ftest-coverage src/main.c
cp notes/main.gcno kept.gcno
check_exit "a compiler's notes are not overwritten" 1 'main.gcno: .*--notes' \
  emu_decode app --gcov=notes
check_same "they are intact" kept.gcno notes/main.gcno

# The compiler takes the name of a preprocessed unit from its first line.
printf '# 1 "../../up/x\\\\-a b..c"\nint main (void) { return 0; }\n' > odd.i
trace a64 odd -O0 odd.i
cover odd
check_equal "an odd name stays in the folder" "odd.cov/_a_b..gcda" \
  "$(echo odd.cov/*.gcda)"

echo precious > outside.txt
ln -sf ../outside.txt odd.cov/*.gcda
cover odd
check_equal "and so does a link's" precious "$(cat outside.txt)"

must aarch64-linux-gnu-strip -g app
check_exit "no debug information" 1 'app: no debug information' \
  emu_decode app --gcov=none
