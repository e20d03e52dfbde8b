#!/bin/bash
# Images are matched by build ID, else by code.  Builds are never added.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/merge.sh
. "$TOP_SRCDIR/testsuite/lib/merge.sh"

# The number of images, and how often the one that ran most was entered.
summary() { query "$1" '[.images[] | .ranges[0].count] | sort'; }

for id in sha1 none; do
  build_modes app 1 -Wl,--build-id=$id
  record app 4 old
  cp app old-app
  build_modes app 2 -Wl,--build-id=$id
  record app 5 new

  merge both.gcda old.gcda new.gcda old.gcda
  check_equal "two builds at one path stay apart, ID $id" '[1,2]' "$(summary both.gcda)"
  merge other.gcda new.gcda old.gcda old.gcda
  check_same "in any order, ID $id" both.gcda other.gcda
  check_exit "a stale ELF is refused, ID $id" 1 'old.gcda: app .*does not match' \
    etm2gcda --elf=app --gcov=cov old.gcda
  cp app renamed
  check_exit "under any name, ID $id" 1 'renamed .*does not match' \
    etm2gcda --elf=renamed --counts=counts.txt old.gcda
  check_exit "and is not picked up from the path, ID $id" 1 'app.*--elf' \
    etm2gcda --gcov=cov old.gcda
done

build_modes one 1 -Wl,--build-id=0x11111111
build_modes two 1 -Wl,--build-id=0x22222222
record one 4 one
record two 4 two
merge both.gcda one.gcda two.gcda
check_equal "the same code with two build IDs stays apart" '[1,1]' "$(summary both.gcda)"

head -c 5000 one.gcda > cut.gcda
cp both.gcda kept.gcda
check_exit "a cut profile is refused" 1 'cut.gcda: offset' \
  etm2gcda -o both.gcda one.gcda cut.gcda
check_same "and the output is left alone" kept.gcda both.gcda
printf 'adcg*22B\0\0\0\0\0\0\0\0\0\0\0\0' > plain.gcda
check_exit "an ordinary .gcda is refused" 1 'plain.gcda: an ordinary .gcda' \
  etm2gcda -o both.gcda plain.gcda
