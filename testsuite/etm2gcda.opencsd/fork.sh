#!/bin/bash
# OpenCSD's process is forked while the fast engine's threads use perf's maps.
# It must not wait for a lock that one of them held then.  own-memory.c shows
# the reason; this is the case as a user meets it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"

emu_need a64
must emu_build a64 app -O1 -g -nostdlib -DVARIANT=1 -DROUNDS=300000 \
  "$HERE/../etm2gcda.perf/programs/work.c"
must emu_trace a64 app run sync=64 limit=600K
must perf_wrap run perf.data 100
must etm2gcda -q -j1 perf.data --counts=alone.txt

check "--elements beside another output ends" \
  timeout 120 etm2gcda -q -j8 perf.data --elements=event --counts=beside.txt
check_same "with the same counts" alone.txt beside.txt
