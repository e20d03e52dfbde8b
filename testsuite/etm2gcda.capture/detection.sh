#!/bin/bash
# Frames of many trace IDs, and frames inside OFLOW, need no option.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m33
need jq
must emu_build cortex-m33 app -O2 "$HERE/../etm2gcda.decode/programs/mixed.c"
must emu_trace cortex-m33 app run sync=1000 -- 5
total=$(emu_total run.counts)

for n_ids in 17 60; do
  mapfile -t streams < <(seq -f '%g:run.etm' $n_ids)
  for burst in 1 24 1000; do
    must wrap-trace frames burst=$burst "${streams[@]}" > many.bin
    check_equal "$n_ids IDs in bursts of $burst" $((n_ids * total)) \
      "$(etm2gcda -q --elf=app many.bin --stats=- | jq .instructions)"
  done
done
# Each ID's turn starts a frame, so its first sync is whole in the raw bytes too.
head -c 700 run.etm > short.etm
for id in {1..40}; do wrap-trace frames "$id:short.etm"; done > turns.bin
check_equal "40 IDs, each in frames of its own" \
  $((40 * $(etm2gcda -q --elf=app short.etm --stats=- | jq .instructions))) \
  "$(etm2gcda -q --elf=app turns.bin --stats=- | jq .instructions)"

for inner in 'swo itm=1' 'tpiu half-syncs=9' bare; do
  # shellcheck disable=SC2086 # It is a list of words.
  must wrap-trace $inner 2:run.etm > inner.bin
  must wrap-trace oflow signature=on 1:inner.bin > nested.orb
  for option in -q --input-format=oflow; do
    rm -f counts.txt
    etm2gcda -q --elf=app $option nested.orb --counts=counts.txt
    check_same "$inner in OFLOW's tag 1, with $option" run.counts counts.txt
  done
done
