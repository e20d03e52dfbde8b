#!/bin/bash
# OpenCSD's lister finds the whole run in each wrapping that it can read.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64
need trc_pkt_lister

must emu_build a64 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
must emu_trace a64 app run -- 10 > /dev/null
must emu_trace a64 app other -- 20 > /dev/null

# unwraps LISTER-OPTIONS FORMAT OPTION...
unwraps() {
  must wrap-trace "${@:2}" itm=1 0x14:other.etm 0x22:run.etm > wrapped.bin
  must emu_snapshot a64 run snapshot wrapped.bin 0x22
  # shellcheck disable=SC2086 # It is a list of words.
  trc_pkt_lister -ss_dir snapshot -decode_only -logstdout $1 \
    | sed -n 's/.*num_i(\([0-9]*\)).*/range \1/p' > ranges.txt
  check_equal "${*:2}" "$(emu_total run.counts)" "$(emu_total ranges.txt)"
}

unwraps '' frames burst=2
unwraps -tpiu_hsync tpiu half-syncs=5
unwraps '-tpiu -dstream_format' dstream

must wrap-trace bare skip=7 holes=10 hole-size=1 run.etm > holes.etm
check_equal "holes and a skip take bytes out" $(($(wc -c < run.etm) - 17)) \
  "$(wc -c < holes.etm)"
