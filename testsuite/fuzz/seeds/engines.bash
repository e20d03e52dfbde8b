# shellcheck shell=bash
# The seeds of the targets that read the decoding engines.

# seed_subject RUN FLAGS: print what precedes the stream in engines.c's inputs.
seed_subject() {
  local start end offset path name names='TRCCONFIGR TRCIDR0 TRCIDR1 TRCIDR2'
  ! grep -q ETMCR "$1.regs" || names='ETMCR ETMIDR ETMCCER ETMCR'
  read -r start end offset _ path < "$1.maps"
  emit "$(words "$2")"
  for name in $names; do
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
    seed_subject "$run" $((32 | 64)) | cat - "$run.etm" > "$1/$run-speculating"
  done
}

seeds_jobs() { seeds_fast "$1"; }

seeds_etm3() {
  local flags name options
  seed_traces || return
  while read -r flags name options; do
    # shellcheck disable=SC2086 # It is a list of words.
    emu_trace thumb thumb "$name" sync=256 $options < /dev/null || return
    seed_subject "$name" "$flags" | cat - "$name.etm" > "$1/$name"
    seed_subject "$name" $((flags | 4 | 64)) | cat - "$name.etm" > "$1/$name-guessed"
  done << 'END'
8 etm3 protocol=etmv3 untidy overflow=200
8 etm3-timed protocol=etmv3 cycle-counts timestamps context-id=7 branch-broadcast
16 ptm protocol=ptm untidy return-stack
16 ptm-timed protocol=ptm cycle-counts timestamps context-id=7 vmid=3
END
}
