#!/bin/bash
# Frames without full syncs are found again after lost bytes.  A loss costs
# about one segment, and marks nothing falsely.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m4
need jq
must emu_build cortex-m4 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"

# survives NAME LEAST-PERCENT INPUT
survives() {
  local never excess kept
  rm -f counts.txt
  etm2gcda -q --elf=app "$3" --counts=counts.txt --stats=stats.json 2> /dev/null
  read -r never excess kept < <(emu_compare run.counts counts.txt)
  check_equal "$1: nothing is false, $2% is kept, and the loss is stated" '0 0 1 true' \
    "$never $excess $((${kept%.*} >= $2)) $(jq ".loss_percent > 0
      and .loss_percent < 100 - $2" stats.json)"
}

for protocol in etmv4 etmv3; do
  must emu_trace cortex-m4 app run protocol=$protocol sync=1024 limit=80K -- 1000
  must wrap-trace swo 2:run.etm > alone.swo
  must wrap-trace swo itm=1 2:run.etm > with-itm.swo
  for input in alone.swo with-itm.swo; do
    # The first two lie in the part of the file that its format is told by.
    for hole in 700+1 20000+1 50001+2 60005+7; do
      { head -c "${hole%+*}" $input && tail -c +$((hole + 1)) $input; } > cut.swo
      # After an even shift, a sync or two may be whole by chance.
      survives "$protocol, $input, $hole" $((${hole#*+} % 2 ? 95 : 92)) cut.swo
    done
  done
  { head -c 40000 alone.swo && printf U && tail -c +40001 alone.swo; } > added.swo
  survives "$protocol, a byte added" 95 added.swo
  must wrap-trace swo holes=8 hole-size=1 2:run.etm > holes.swo
  survives "$protocol, eight bytes lost" 80 holes.swo
  must wrap-trace oflow 1:holes.swo > holes.orb
  survives "$protocol, inside OFLOW" 80 holes.orb
done
check_exit "the damage is reported" 0 'framing is damaged in [0-9] places' \
  etm2gcda --elf=app holes.swo
