#!/bin/bash
# On every instruction set and with every option of the trace unit, both
# engines give each instruction its true count.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 a32 cortex-m4

# exact ENGINE NAME: check the counts of the latest run.
exact() {
  rm -f counts.txt stats.json
  emu_decode run -q "--engine=$1" --counts=counts.txt --stats=stats.json \
    2> errors.txt || cat errors.txt
  check_same "$2: engine $1" run.counts counts.txt
}

for target in a64 a32 thumb cortex-m4; do
  must emu_build $target app -O2 -g "$HERE/programs/mixed.c"
  context='context-id=0x1234 vmid=7'
  [ $target = cortex-m4 ] && context=
  for options in '' return-stack branch-broadcast timestamps cycle-counts \
    ${context:+"$context"} overflow=300 'untidy sync=64' \
    'start=5000 stop=40000' \
    "return-stack timestamps cycle-counts untidy sync=99 overflow=999 $context"
  do
    # shellcheck disable=SC2086 # It is a list of words.
    must emu_trace $target app run $options -- 40 > /dev/null
    exact opencsd "$target $options"
    exact auto "$target $options"
    check "$target $options: all on the fast engine" \
      grep -q '"opencsd": 0$' stats.json
  done

  # OpenCSD pops its return stack for an exception that gives the branch's
  # target, and takes the instruction set at a Context packet from the latest
  # address packet.
  must emu_trace $target app run beyond-opencsd return-stack untidy sync=64 \
    -- 200 > /dev/null
  exact auto "$target beyond-opencsd"
done
