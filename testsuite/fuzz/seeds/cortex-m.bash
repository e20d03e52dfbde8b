# shellcheck shell=bash
# The seeds of the targets for MTB records and for ITM.

# Trace a small firmware with an MTB, and sample its PC, once.
seed_firmware() {
  [ ! -f firmware.etm ] || return 0
  emu_build cortex-m33 firmware "$TOP_SRCDIR/testsuite/etm2gcda.decode/programs/interrupts.S" \
    && arm-none-eabi-objcopy -O binary -j .text firmware firmware.bin \
    && emu_trace cortex-m33 firmware firmware protocol=mtb pc-samples=20 limit=4K
}

# seed_cortex_m FLAGS POSITION MASTER: print what precedes the capture in
# cortex-m.c's inputs.
seed_cortex_m() {
  emit "$(words "$@" 0x10000000 "$(wc -c < firmware.bin)")"
  cat firmware.bin
}

seeds_mtb() {
  seed_firmware || return
  seed_cortex_m 0 0 0 | cat - firmware.etm > "$1/records"
  seed_cortex_m 2 0x104 6 | cat - firmware.etm > "$1/ring"
}

seeds_itm() {
  local format
  seed_firmware && python3 "$TOP_SRCDIR/testsuite/etm2gcda.capture/itm.py" busy \
    < firmware.pcs > firmware.itm || return
  seed_cortex_m 0 0 0 | cat - firmware.itm > "$1/stated"
  for format in bare swo oflow; do
    { seed_cortex_m 1 0 0 && wrap-trace $format 1:firmware.itm; } > "$1/$format"
  done
}
