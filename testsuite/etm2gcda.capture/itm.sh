#!/bin/bash
# The DWT's PC samples are read from ITM that has no sync, bare or wrapped, and
# from any byte on.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need cortex-m4
need jq python3
must emu_build cortex-m4 app -O2 -g "$HERE/../etm2gcda.decode/programs/mixed.c"
must emu_trace cortex-m4 app run protocol=etmv3 pc-samples=61 -- 40
sort run.pcs | uniq -c | awk '{ print $2, $1 }' > expected.txt

# hits OPTION...: print each sampled address and its count, as they are stored.
hits() {
  rm -f profile.gcda
  etm2gcda -q --elf=app -o profile.gcda --stats=stats.json "$@" 2> /dev/null \
    && gcov-dump-ext --json profile.gcda \
    | jq -r '.images[].sampled_counts[] | "\(.first) \(.sum)"' | sort
}
figure() { etm2gcda -q --elf=app --stats=- "${@:2}" 2> /dev/null | jq "$1"; }

for kind in plain busy; do
  must python3 "$HERE/itm.py" $kind < run.pcs > $kind.itm
  hits --input-format=itm $kind.itm > actual.txt
  check_same "$kind, stated" expected.txt actual.txt
  for format in bare swo tpiu oflow; do
    must wrap-trace $format 1:$kind.itm > wrapped.bin
    hits wrapped.bin > actual.txt
    check_same "$kind, $format, with no option" expected.txt actual.txt
  done
done

must wrap-trace swo 1:busy.itm 2:run.etm > both.swo
hits both.swo --counts=counts.txt > actual.txt
check_same "beside an ETM: the samples" expected.txt actual.txt
check_same "beside an ETM: the exact counts" run.counts counts.txt
n_samples=$(wc -l < run.pcs)
for option in --trace-id=1 --input-format=itm; do
  check_equal "$option takes only the samples" "0 $n_samples" \
    "$(figure '.instructions, .code_samples' both.swo $option | xargs)"
done
check_exit "samples are no coverage" 1 'sample' etm2gcda --elf=app plain.itm --gcov=cov

awk '{ print; print "sleep"; print "sleep"; print "sleep" }' run.pcs \
  | python3 "$HERE/itm.py" > sleepy.itm
check_equal "sleep is counted apart" "$n_samples $((3 * n_samples))" \
  "$(figure '.code_samples, .sleep_samples' sleepy.itm | xargs)"
check_exit "and reported as a share" 0 'asleep.* 75(\.0)?%|75(\.0)?%.*asleep' etm2gcda --elf=app sleepy.itm

# From its third byte on, each of these samples reads as a write by software.
yes 0x31c | head -n 200 | python3 "$HERE/itm.py" > steady.itm
for cut in 1 2 3 4; do
  tail -c +$((cut + 1)) steady.itm | figure .code_samples -
  { head -c $((500 + cut)) steady.itm && tail -c +501 steady.itm | tail -c +$((cut + 2)); } \
    | figure '.code_samples >= 198' -
done > joined.txt
check_equal "a steady loop, joined at any byte or with one lost" \
  '199 true 199 true 199 true 199 true' "$(xargs < joined.txt)"

must wrap-trace swo 1:plain.itm > plain.swo
{ head -c 3003 plain.swo && tail -c +3005 plain.swo; } > cut.swo
check_equal "frames that lose a byte lose few samples" true \
  "$(figure ".code_samples | . > $n_samples - 80 and . <= $n_samples" cut.swo)"

yes 0x70000000 | head -n 200 | python3 "$HERE/itm.py" > elsewhere.itm
for option in -q --input-format=itm; do
  check_exit "samples of other code, with $option" 1 'PC samples of code that --elf does not give' \
    etm2gcda --elf=app $option elsewhere.itm
done
for input in plain.itm both.swo; do
  check_equal "$input: stated, they need no code" "$n_samples" \
    "$(etm2gcda -q --input-format=itm $input --stats=- 2> /dev/null | jq .code_samples)"
done
check_exit "an ETM's trace as ITM" 1 'no PC sample' etm2gcda --elf=app --input-format=itm run.etm
