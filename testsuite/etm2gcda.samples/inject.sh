#!/bin/bash
# A trace, and the branch stacks that "perf inject" makes of it, give nearly the
# same profile.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
need perf
emu_need a64
build_work a64 app -DSTRAIGHT
must emu_trace a64 "$PWD/app" run
must perf_wrap run trace.data 64K
must etm2gcda -q trace.data --llvm=trace.txt
function_weights trace.txt > true.txt

for strip in --strip --no-strip; do
  must perf inject -f --itrace=i997il $strip -i trace.data -o stacks.data 2> perf.txt
  check_exit "$strip: the stacks are read" 0 'branch stacks of the event instructions' \
    etm2gcda stacks.data --llvm=stacks.txt
  function_weights stacks.txt > estimated.txt
  check_at_least "$strip: the weights of functions overlap" 95 \
    "$(overlap true.txt estimated.txt)"
done
