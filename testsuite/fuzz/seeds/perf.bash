# shellcheck shell=bash
# The seeds of the targets that read perf.data and SPE.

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
