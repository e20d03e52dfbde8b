#!/bin/bash
# Remake thermostat.elf and its emulated trace, thermostat.etm.
# "make remake-example" runs this.

set -euo pipefail
BUILD_DIR=$(realpath "${BUILD_DIR:?set it to the build folder}")
here=$(realpath "$(dirname "$0")")
TOP_SRCDIR=$here/../..
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

# The debug information names the source relative to this folder.
cd "$here"
arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Og -g -fdebug-prefix-map="$here=." \
  -nostdlib -Wl,--build-id,--nmagic,--entry=0,--section-start=.vectors=0 \
  -Wl,-Ttext=0x100,-Tdata=0x20000000,--defsym=stack_top=0x20001000 \
  -Wl,--defsym=systick=0xe000e010,--section-start=.note.gnu.build-id=0x80 \
  -o thermostat.elf thermostat.c
chmod -x thermostat.elf

run=$BUILD_DIR/testsuite/cache/thermostat
mkdir -p "${run%/*}"
emu_trace cortex-m4 thermostat.elf "$run" stop-at=halt
cp "$run.etm" thermostat.etm
