#!/bin/bash
# Debian's compilers read our counts, inline by them and promote by them.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64 cortex-m4

must emu_build a64 app -O2 -g "$HERE/programs/feedback.c"
must emu_trace a64 app run
must emu_decode run -q --afdo=first.afdo
check_feedback "first round" aarch64-linux-gnu-gcc first.afdo

must emu_build a64 again -O2 -g -fauto-profile=first.afdo \
  "$HERE/programs/feedback.c"
must emu_trace a64 again again
must emu_decode again -q --afdo=second.afdo
check_feedback "second round" aarch64-linux-gnu-gcc second.afdo

must emu_build cortex-m4 firmware -O2 -g "$HERE/programs/feedback.c"
must emu_trace cortex-m4 firmware firmware
must emu_decode firmware -q --afdo=firmware.afdo
check_feedback Cortex-M4 arm-none-eabi-gcc firmware.afdo

need gcc-11
must emu_decode run -q --afdo=old.afdo --gcc=11
check_feedback "GCC 11" gcc-11 old.afdo
