# shellcheck shell=bash
# The seeds of the targets that read probe captures and snapshots.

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
