#!/bin/bash
# Firmware has no libgcov, but its side build need not even be linked.  Its main
# never returns.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need cortex-m4

cat > firmware.c << 'EOF'
volatile int turns, odd;
int main (void)
{
  for (;;)
    if (turns++ % 4 == 3)
      odd = turns;
}
EOF
flags=(-Os -fno-if-conversion -fno-if-conversion2)
mkdir side
must emu_build cortex-m4 side/firmware.o -c "${flags[@]}" "${SIDE_FLAGS[@]}" firmware.c
must emu_build cortex-m4 app -g "${flags[@]}" firmware.c
must emu_trace cortex-m4 app run stop=40000
estimate side run
check_equal "a quarter of the turns take the branch" 25 \
  "$(counts side | awk '$1 ~ /:5\./ { sum += $2; if (!least || $2 < least) least = $2 }
                        END { printf "%.0f", 100 * least / sum }')"
check "GCC takes the profile" emu_build cortex-m4 side/firmware.o -c \
  "${flags[@]}" -fprofile-use -Werror -Wmissing-profile firmware.c
