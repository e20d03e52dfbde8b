# shellcheck shell=bash
# The seeds of the targets that read the decoding engines.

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
