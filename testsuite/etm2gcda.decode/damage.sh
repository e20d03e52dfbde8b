#!/bin/bash
# Unannounced holes make hardly any false coverage, a stale ELF is refused, and
# --max-loss fails a lossy capture.  The benchmark "damage" has real programs.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 thumb

source=$HERE/programs/mixed.c
must emu_build a64 app -O2 "$source"

# OpenCSD is slow, so this has a fifth of the benchmark's holes and bytes.
must emu_trace a64 app run limit=1000000 -- 1000000 > /dev/null
must wrap-trace bare holes=20 run.etm > holes.etm
must emu_opencsd a64 run holes.etm > alone.txt
read -r never_alone _ < <(emu_compare run.counts alone.txt)
check "OpenCSD alone marks code that never ran" test "$never_alone" -gt 0

export EMU_INPUT=holes.etm
for engine in auto opencsd; do
  check_exit "$engine: holes are reported" 0 'contradict' \
    emu_decode run --engine=$engine -j1 --counts=$engine.txt
  read -r never _ kept < <(emu_compare run.counts $engine.txt)
  echo "$engine marks $never, OpenCSD alone $never_alone; $kept% is kept"
  check "$engine: at most 2% as much is marked falsely" \
    test "$never" -le $((never_alone / 50))
  check "$engine: 85% of the run is kept" test "${kept%.*}" -ge 85
done
check_same "the engines keep the same counts" auto.txt opencsd.txt
emu_decode run -j3 --counts=threads.txt 2> /dev/null
check_same "threads retract the same" auto.txt threads.txt

check_exit "--max-loss fails a lossy capture" 1 'more than --max-loss=1 ' \
  emu_decode run --max-loss=1 --counts=lossy.txt
check "and writes nothing" test ! -e lossy.txt
check_exit "--max-loss allows less" 0 'wrote' \
  emu_decode run --max-loss=20 --counts=lossy.txt
unset EMU_INPUT
check_exit "--max-loss=0 allows a clean capture" 0 'wrote' \
  emu_decode run --max-loss=0 --counts=clean.txt

# A rebuild in which one expression needs a few more instructions.
sed 's/next () % 60/next () % 61 + 0x12345 * (sink == 77)/' "$source" > new.c
for target in a64 thumb; do
  must emu_build $target app -O2 "$source"
  must emu_trace $target app run -- 40 > /dev/null
  for variant in 'sha1 auto' 'none auto' 'none opencsd'; do
    read -r build_id engine <<< "$variant"
    must emu_build $target stale -O2 "-Wl,--build-id=$build_id" new.c
    check_exit "$target, build ID $build_id, $engine: a stale ELF" 1 \
      'stale does not match the trace' \
      etm2gcda --elf=stale "--engine=$engine" run.etm --counts=stale.txt
  done
done
check "a stale ELF writes nothing" test ! -e stale.txt
