# shellcheck shell=bash
# The fuzzers' first inputs, made from our own programs and fixtures.  Source
# this with BUILD_DIR and TOP_SRCDIR set and the tools on PATH.  seeds_TARGET
# FOLDER puts valid inputs of that target in FOLDER, and leaves scratch files
# in the current one.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/etm2gcda.dump/samples.bash
. "$TOP_SRCDIR/testsuite/etm2gcda.dump/samples.bash"

SEED_SOURCE=$TOP_SRCDIR/testsuite/fuzz/programs/seed.c
SEED_RUNS='a64 a32 thumb'

# Make the program and the trace of each of SEED_RUNS, once.
seed_traces() {
  local target
  [ ! -f thumb.etm ] || return 0
  for target in $SEED_RUNS; do
    emu_build "$target" "$target" -O2 -g -nostdlib -fomit-frame-pointer \
      "$SEED_SOURCE" || return
  done
  emu_trace a64 a64 a64 sync=256 untidy timestamps cycle-counts context-id=7 \
    && emu_trace a32 a32 a32 sync=256 branch-broadcast overflow=200 \
    && emu_trace thumb thumb thumb sync=256 return-stack
}

seeds_merge() {
  seed_traces && cp "$TOP_SRCDIR/testsuite/etm2gcda.dump/data/format-1.gcda" \
    "$1" && emu_decode thumb -q -o "$1/thumb.gcda"
}

seeds_gcov() {
  local gcc version
  seeds_merge "$1" || return
  echo 'int main (int n) { return n > 1 && n < 5; }' > unit.c
  for version in 1 2 3; do afdo_sample $version > "$1/$version.afdo"; done
  (cd "$1" && make_old_samples)
  for gcc in 11 12; do
    command -v gcc-$gcc > /dev/null || continue
    gcc-$gcc -ftest-coverage -fprofile-generate -o unit unit.c && ./unit \
      && mv unit.gcno "$1/$gcc.gcno" && mv unit.gcda "$1/$gcc.gcda" || return
  done
}

seeds_frames() {
  local format number=1 streams=(a64.etm)
  seed_traces || return
  for format in bare frames tpiu dstream oflow; do
    wrap-trace $format "${streams[@]}" > wrapped || return
    streams=(a64.etm a64.etm)
    { emit "\\0$number" && cat wrapped; } > "$1/$format"
    { emit '\0' && cat wrapped; } > "$1/$format-detected"
    number=$((number + 1))
  done
}

seeds_snapshot() {
  local folder file
  seed_traces && wrap-trace frames a64.etm > framed \
    && emu_snapshot a64 a64 with-frames framed 0x10 \
    && emu_snapshot thumb thumb without || return
  for folder in with-frames without; do
    for file in "$folder"/*; do
      printf '\n--- %s\n' "${file##*/}" && cat "$file"
    done > "$1/$folder"
  done
}

# seed_subject RUN FLAGS: print what precedes the stream in engines.c's inputs.
seed_subject() {
  local start end offset path name
  read -r start end offset _ path < "$1.maps"
  emit "$(words "$2")"
  for name in TRCCONFIGR TRCIDR0 TRCIDR1 TRCIDR2; do
    emit "$(words "$(sed -n "s/^$name=//p" "$1.regs")")"
  done
  emit "$(words "$start" $((end - start)))"
  head -c $((offset + end - start)) "$path" | tail -c +$((offset + 1))
}

seeds_fast() {
  local run
  seed_traces || return
  for run in $SEED_RUNS; do
    seed_subject "$run" 0 | cat - "$run.etm" > "$1/$run"
    seed_subject "$run" 4 | cat - "$run.etm" > "$1/$run-guessed"
  done
}

seeds_jobs() { seeds_fast "$1"; }

# seed_perf OUTPUT COMMANDS SETTING...: a process maps a64, and has COMMANDS.
seed_perf() {
  local start end offset
  read -r start end offset _ < a64.maps
  printf '%s\n' 'task 7 7' 'comm seed' "mmap $start $end $offset a64 -" \
    'kmap 0xffff800008000000 0xffff800009000000 0 [kernel.kallsyms]_text -' \
    "${2//;/$'\n'}" 'fork 8 8' round exit | perfgen "$1" "${@:3}" > /dev/null
}

seeds_perf() {
  local trace='start;trace a64.etm;stop 0;round;cpu 1;switch 7 7;strobe a64.etm 300'
  local samples='samples 6 0x400100 64' regs=regs=a64.regs
  seed_traces \
    && seed_perf "$1/etm" "$trace" $regs cpus=2 \
    && seed_perf "$1/ete" "$trace" $regs cpus=2 ete raw hw-ids stamps mmap-ids \
    && seed_perf "$1/pipe" "$trace" $regs cpus=2 pipe data-first odd \
    && seed_perf "$1/snapshot" "$trace" $regs cpus=2 snapshot=1024 timeless \
    && seed_perf "$1/zstd" "$trace" $regs cpus=2 zstd=81 \
    && seed_perf "$1/spe" "start;$samples;stop 0" spe=2 odd \
    && seed_perf "$1/misses" "$samples" misses stacks big-endian \
    && seed_perf "$1/weights" "$samples" weights=2 pipe zstd=83
}

# A sampled load and a mispredicted branch, each closed by a timestamp.
seeds_spe() {
  local pc
  seed_traces || return
  pc='\xb0'$(counters $(($(emu_symbol a64 a64 _start) | 1 << 63)))
  {
    seed_subject a64 0
    emit "$pc" '\x64' "$(words 7)" '\x49\0\x52\x06\0\x98\x2a\0' \
      '\x71' "$(counters 1)" \
      "$pc" '\x4a\x01\x52\x82\0\x20\x98\x05\0\x71' "$(counters 2)"
  } > "$1/records"
}
