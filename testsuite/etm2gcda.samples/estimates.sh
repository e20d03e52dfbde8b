#!/bin/bash
# Counts that are estimated from each kind of sample are near the emulator's.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
emu_need a64 thumb

# line_counts LLVM-PROFILE: print "FUNCTION:LINE COUNT" for each line.
line_counts() {
  awk '/^[^ ]/ { split($0, head, ":") } /^ [0-9]/ { print head[1] ":" $1, $2 }' "$1"
}

for target in thumb a64; do
  build_work $target app
  must emu_trace $target app run branch-stacks=499 spe=101 pc-samples=101
  must emu_decode run -q --llvm=trace.txt
  line_counts trace.txt > true.txt
  for kind in stacks:95 spe:88 pcs:85; do
    floor=${kind#*:} kind=${kind%:*}
    # SPE samples only AArch64 code.
    [ "$target$kind" != thumbspe ] || continue
    must perf_replay run "$kind" "$kind.data" "period=$([ "$kind" = stacks ] && echo 499 || echo 101)"
    must etm2gcda "$kind.data" "--llvm=$kind.txt" 2> stderr.txt
    check_equal "$target $kind: nothing contradicts the code" 0 \
      "$(grep -c contradict stderr.txt)"
    line_counts "$kind.txt" > estimated.txt
    check_at_least "$target $kind: the lines' counts overlap the trace's" "$floor" \
      "$(overlap true.txt estimated.txt)"
  done
done

# estimate ARGUMENT...: print the instructions' counts that --bolt gives.
estimate() { etm2gcda -q "$@" --bolt=- 2> /dev/null | instruction_counts; }

grep -v '^#' run.counts > true.txt
awk '{ print $1, 1 }' run.pcs > raw.txt
estimate pcs.data > smoothed.txt
check_at_least "smoothing beats the samples as they are" \
  "$(overlap true.txt raw.txt | awk '{ print $1 + 2 }')" "$(overlap true.txt smoothed.txt)"
check_at_least "the counts are executions" 95 "$(awk '{ sum[FILENAME == ARGV[1]] += $2 }
  END { r = sum[0] / sum[1]; print 100 * (r < 1 ? r : 1 / r) }' true.txt smoothed.txt)"

call=$(aarch64-linux-gnu-objdump -d app | awk '/\tbl?\t.*<never>/ { print "0x" $1 }')
call=${call%:}
check_equal "one call never ran" 0 "$(grep -c "^$call " true.txt)"
for kind in spe pcs; do
  count=$(estimate $kind.data | awk -v at="$call" '$1 == at { n += $2 } END { print n + 0 }')
  check "$kind: it is rare, but not known never to run ($count)" \
    test "$count" -gt 0 -a "$count" -lt 60
done

# Three calls in four through the pointer go to one function.
for kind in stacks spe; do
  share=$(sed -n 's/.* often:\([0-9]*\) seldom:\([0-9]*\).*/100 * \1 \/ (\1 + \2)/p' $kind.txt)
  check "$kind: the targets of a call have their shares" \
    test $((share)) -gt 65 -a $((share)) -lt 85
done

must aarch64-linux-gnu-objcopy --only-keep-debug app app.debug
must aarch64-linux-gnu-objcopy -S --add-gnu-debuglink=app.debug app stripped
estimate pcs.data --elf=stripped > stripped.txt
check_same "a stripped image has the functions of its debug file" smoothed.txt stripped.txt
rm app.debug
check_exit "without that, nothing is smoothed" 0 '100% of its samples are in no known function' \
  etm2gcda pcs.data --elf=stripped --bolt=bolt.txt

# SPE with branch_filter=1 and load_filter=1 keeps some other operations too.
awk '/branch/ || NR % 7 == 0' run.spe > filtered.spe && cp run.maps filtered.maps
must perf_replay filtered spe filtered.data period=101 config=$((3 << 32))
estimate filtered.data > smoothed.txt
check_at_least "SPE of branches alone" 90 "$(overlap true.txt smoothed.txt)"

{ cat run.spe && for _ in $(seq 500); do echo "$call abandoned"; done; } > filtered.spe
must perf_replay filtered spe filtered.data period=101
must etm2gcda -q filtered.data --llvm=abandoned.txt 2> /dev/null
check_same "operations that did not retire are not counted" spe.txt abandoned.txt
