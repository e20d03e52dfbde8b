#!/bin/bash
# Dumps from real boards need no option but their code, wherever they start.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

need_captures
need jq

total() { etm2gcda -q --stats=- "$@" | jq .instructions; }

mps2=$CAPTURES/snapshots/mps2_m4
code=--bin=$mps2/mem_Cortex-M4_0_APP_CODE.bin@0
check_equal "MPS2, framed" 679 \
  "$(total "$code" --core=cortex-m4 "$CAPTURES/bare/mps2_m4-framed.bin")"
check_equal "MPS2, bare" 679 "$(total "$code" --core=m4 "$mps2/DSTREAM.bin")"
check_equal "MPS2, with no core" 679 \
  "$(total "$code" "$CAPTURES/bare/mps2_m4-framed.bin")"

# The STM32's samples need only some code at their addresses.
head -c 4096 /dev/zero | tr '\0' '\1' > flash.bin
etm2gcda -q --bin=flash.bin@0x8000000 --trace-id=1 "$CAPTURES/bare/stm32f105-swo.bin" \
  -o samples.gcda 2> /dev/null
check_equal "STM32: its PC samples, and the three commonest" \
  '393 0x8000216 148 0x8000218 140 0x8000214 93' \
  "$(gcov-dump-ext --json samples.gcda | jq -r '.images[0].sampled_counts
     | (map(.sum) | add), (sort_by(-.sum)[:3][] | .first, .sum)' | xargs)"

# The buffers of snapshots, without their registers.
tc2=$CAPTURES/snapshots/TC2
must etm2gcda -q --bin="$tc2/kernel_dump.bin@0xC0008000" "$tc2/cstrace.bin" \
  --stats=stats.json 2> /dev/null
check_equal "TC2: cycle-accurate ETMv3 and PTM are told apart" \
  '26171 ETMv3 ETMv3 ETMv3 PTM' \
  "$(jq -r '[.instructions, (.streams | sort_by(.trace_id)[].protocol)]
            | join(" ")' stats.json)"
for lost in 1 2; do
  kept=$({ head -c 16399 "$tc2/cstrace.bin" && tail -c +$((16400 + lost)) "$tc2/cstrace.bin"; } \
    | total --bin="$tc2/kernel_dump.bin@0xC0008000" - 2> /dev/null)
  check "TC2: with $lost of its bytes lost, 90% is kept" test "$kept" -gt 23500
done
ends() { etm2gcda -q --elements=unmapped "$1" 2> /dev/null | jq .address; }
a55=$CAPTURES/snapshots/a55-test-tpiu
ends "$a55" > expected.txt
ends "$a55/DSTREAM_0.bin" > actual.txt
check_same "DSTREAM blocks are detected" expected.txt actual.txt
check_exit "ITM alone is named" 1 'ID 0x14 \(261 bytes, ITM\)' etm2gcda \
  "$code" "$CAPTURES/snapshots/itm_only_csformat/itm_testdata_ID_0x14.bin"

executables=${ETM2GCDA_EXECUTABLES:-$CAPTURES/executables}
[ -f "$executables/zephyr.elf" ] || unsupported "needs the executables"
need gcov
stm32=("--elf=$executables/trace_example.elf" "$CAPTURES/bare/stm32f105-swo.bin")
am243x=("--elf=$executables/zephyr.elf" "$CAPTURES/bare/am243x-zephyr.etb")

# report FOLDER FILTER: apply a jq FILTER to each file of gcov's report.
report() {
  gcov -t --json-format "$1"/*.gcda 2> /dev/null | jq -r ".files[] | $2"
}
calls() { report "$1" ".functions[] | select(.name == \"$2\").execution_count"; }

check_exit "STM32: its ITM is mentioned" 0 'skipped ID 0x01.*ITM' \
  etm2gcda "${stm32[@]}" --gcc=12 --gcov=stm32
check_equal "STM32: calls of the sort" 8 "$(calls stm32 bubble_sort)"
check_equal "STM32: its passes, comparisons and swaps" '32 128 48' \
  "$(report stm32 '.lines[] | select(.line_number | IN(135, 138, 140)).count' \
    | xargs)"

must etm2gcda -q "${am243x[@]}" --gcc=12 --gcov=am243x 2> /dev/null
check "AM243x: a report" test "$(calls am243x tm_task_priority_get)" -gt 29000
check_equal "AM243x: nothing runs falsely after the ring's seam" 0 \
  "$(calls am243x tm_priority_inheritance_initialize)"
check_exit "AM243x: a stale ELF" 1 'does not match the trace' \
  etm2gcda "--elf=$executables/zephyr-stale.elf" "${am243x[1]}"

for cut in $(seq 0 15); do
  tail -c +$((cut + 1)) "${stm32[1]}" | total "${stm32[0]}" - >> stm32.txt
  [ $((cut % 5)) != 0 ] \
    || tail -c +$((cut + 1)) "${am243x[1]}" | total "${am243x[0]}" - >> am.txt
done
check_equal "STM32: the total, from any byte of a frame" '16 1200' \
  "$(uniq -c stm32.txt | xargs)"
check_equal "AM243x: likewise" '4 354936' "$(uniq -c am.txt | xargs)"
