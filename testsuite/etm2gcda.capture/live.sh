#!/bin/bash
# Two kilobytes from a stream that then stays open are enough for a report, in
# each form that a Cortex-M's trace takes.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/etm2gcda.live/live.bash
. "$HERE/../etm2gcda.live/live.bash"

emu_need cortex-m4
need jq python3
must emu_build cortex-m4 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
must emu_trace cortex-m4 app run protocol=etmv3 sync=256 pc-samples=20 -- 20
must emu_trace cortex-m4 app mtb protocol=mtb limit=4K -- 20
must python3 "$HERE/itm.py" < run.pcs > run.itm
must wrap-trace swo skip=21 itm=1 2:run.etm > run.swo
must wrap-trace oflow skip=9 1:run.swo > nested.orb

has_counts() { jq -e '.instructions + .code_samples > 0' stats.json > /dev/null 2>&1; }

# follow FILE OPTION...
follow() {
  rm -f feed stats.json live.gcda
  must etm2gcda -q --elf=app "$@" -o file.gcda 2> /dev/null
  mkfifo feed
  etm2gcda -q --elf=app feed "${@:2}" --every=0.1 -o live.gcda --stats=stats.json 2> /dev/null &
  exec 3> feed
  head -c 2000 "$1" >&3
  check "$1: a report while the stream is idle" eventually has_counts
  tail -c +2001 "$1" >&3
  exec 3>&-
  wait
  check_same "$1: the profile is the file's" file.gcda live.gcda
}

follow run.swo
follow nested.orb
follow run.itm
follow mtb.etm --input-format=mtb
