#!/bin/bash
# Samples never pass for trace, and events of different kinds are not added up.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
emu_need a64
build_work a64 app
must emu_trace a64 app run branch-stacks=499 pc-samples=31
must perf_replay run stacks stacks.data period=499 config=4
must perf_replay run pcs cycles.data period=31
must perf_replay run pcs misses.data period=999 config=3
must perf_wrap run trace.data 1M

# profile NAME ARGUMENT...: write the --llvm of the arguments to NAME.txt.
profile() { must etm2gcda "${@:2}" "--llvm=$1.txt" 2> stderr.txt; }
for name in trace stacks misses cycles; do profile $name $name.data; done
check "the summary counts the samples" \
  grep -q "$(wc -l < run.pcs | sed 's/...$/,&/') PC samples of the event cycles" stderr.txt
check_equal "which are enough" 0 "$(grep -c warning stderr.txt)"
check_exit "too few are warned of" 0 'warning: too few samples' \
  etm2gcda -q stacks.data --afdo=app.afdo
check_exit "so is an event that favours some code" 0 'warning: .*cache-misses show where' \
  etm2gcda -q misses.data --afdo=app.afdo

profile both misses.data cycles.data
check_same "of two events, one is used" cycles.txt both.txt
check "and named" grep -q 'from the samples of cycles alone.*cache-misses' stderr.txt
profile both cycles.data stacks.data
check_same "branch stacks are preferred" stacks.txt both.txt
profile both cycles.data stacks.data --event=cycles:u
check_same "--event chooses, in perf's spelling too" cycles.txt both.txt
check_exit "an event that is not there" 1 'no samples of slots; the events are branches, cycles' \
  etm2gcda cycles.data stacks.data --event=slots --llvm=none

must etm2gcda -q cycles.data stacks.data -o samples.gcda 2> /dev/null
must etm2gcda -q samples.gcda trace.data -o all.gcda
profile both samples.gcda
check_same "a trace profile keeps samples" stacks.txt both.txt
profile both all.gcda
check_same "trace is preferred, and has no samples added" trace.txt both.txt
profile both all.gcda --event=cycles
check_same "yet the samples stay" cycles.txt both.txt
must etm2gcda -q all.gcda --counts=counts.txt
check_same "exact counts stay exact" run.counts counts.txt

mv app away && must etm2gcda -q stacks.data -o early.gcda 2> /dev/null
mv away app
check_exit "samples that were stored without their image" 1 'convert that recording again' \
  etm2gcda early.gcda --elf=app --llvm=none

for option in --gcov=none --notes=.; do
  for input in stacks.data samples.gcda; do
    check_exit "$option refuses $input" 1 'instruction trace, not samples' \
      etm2gcda "$input" "$option"
  done
done
check_exit "--counts says why it has none" 0 'exact counts need instruction trace' \
  etm2gcda stacks.data --counts=counts.txt
check "no failure wrote a file" test ! -e none
