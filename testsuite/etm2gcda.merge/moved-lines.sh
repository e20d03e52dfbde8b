#!/bin/bash
# Two builds without build IDs differ only in comments.  Their counts add up,
# but their lines are not mixed.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need cortex-m4
need jq

cat > a.c << 'END'
volatile int sink;
int main (void)
{
  for (int i = 0; i < 30; i++)
    sink = i;
  return 0;
}
END
for build in old new; do
  must emu_build cortex-m4 $build -O0 -g a.c
  must emu_trace cortex-m4 $build $build
  must emu_decode $build -q -o $build.gcda
  [ $build = new ] || sed -i '1i /* One.  */\n/* Two.  */' a.c
done

# lines PROFILE: print the lines of a.c that ran 60 times.
lines() {
  gcov-dump-ext --json "$1" | jq -c '[.. | .line_counts? | arrays[]
    | select(.file | endswith("/a.c")) | select(.count == 60 and .discriminator != 1) | .line]
    | [min, max]'
}

check_exit "without the build" 1 'same code but other line numbers' \
  etm2gcda old.gcda new.gcda -o all.gcda
check_exit "with the build" 0 "warning: new: .* with this file's lines" \
  etm2gcda -e new old.gcda new.gcda -o all.gcda
check_equal "the lines are that build's" '[6,7]' "$(lines all.gcda)"
check_exit "an old profile and a new capture" 0 "with this file's lines" \
  emu_decode new old.gcda -o all.gcda
check_equal "the lines are the capture's" '[6,7]' "$(lines all.gcda)"
check_equal "one build merges in silence" 0 \
  "$(etm2gcda -q -e old old.gcda old.gcda -o all.gcda 2>&1 | wc -c)"
check_equal "its lines stay" '[4,5]' "$(lines all.gcda)"
