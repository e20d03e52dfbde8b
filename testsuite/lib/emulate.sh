# shellcheck shell=bash
# Build a program for Arm, and trace it with the emulator (doc/internals/emulator.md).
# A test sources this after test.sh.  Anything else sets BUILD_DIR and
# TOP_SRCDIR first, as absolute paths.
#
#   emu_need a64
#   must emu_build a64 app -O2 -g "$HERE/programs/app.c"
#   must emu_trace a64 app run return-stack sync=256 -- ARGUMENT...
#   must emu_decode run --counts=counts.txt
#   check_same "counts are true" run.counts counts.txt
#
# A TARGET is one of:
#
#   a64, a32, thumb    a Linux process.  (Debian's 32-bit C library is Thumb,
#                      so an a32 program has both.)
#   cortex-m0, cortex-m3, cortex-m4, cortex-m7, cortex-m33, cortex-m55
#                      firmware on newlib.  Semihosting gives it arguments,
#                      files, output and an exit status.  For interrupts,
#                      include <cortex-m.h> (testsuite/emulator/programs).

EMU_PROGRAMS=$TOP_SRCDIR/testsuite/emulator/programs

# emu_triple TARGET: print the prefix of its tools, such as aarch64-linux-gnu.
emu_triple() {
  case $1 in
    a64) echo aarch64-linux-gnu ;;
    a32 | thumb) echo arm-linux-gnueabihf ;;
    cortex-m*) echo arm-none-eabi ;;
    *) echo "unknown target '$1'" >&2 && return 1 ;;
  esac
}

# emu_qemu TARGET: print the name of the QEMU that runs it.
emu_qemu() {
  case $1 in
    a64) echo qemu-aarch64 ;;
    cortex-m*) echo qemu-system-arm ;;
    *) echo qemu-arm ;;
  esac
}

# emu_board TARGET: print QEMU's machine, and the addresses of code and RAM.
emu_board() {
  case $1 in
    cortex-m0 | cortex-m3) echo mps2-an385 0 0x21000000 ;;
    cortex-m4) echo mps2-an386 0 0x21000000 ;;
    cortex-m7) echo mps2-an500 0 0x60000000 ;;
    cortex-m33) echo mps2-an505 0x10000000 0x80000000 ;;
    cortex-m55) echo mps3-an547 0 0x40000 ;;
  esac
}

# emu_need TARGET...: end the test unless these can be built and run.
emu_need() {
  local target
  for target; do
    need "$(emu_triple "$target")-gcc" "$(emu_qemu "$target")"
  done
}

# emu_build TARGET OUTPUT ARGUMENT...: compile and link.  The arguments are
# the compiler's; give -g and -O yourself.  It is g++ if one of them is a C++
# source, or $EMU_CC if that is set.  A Linux program is static unless you say
# -pie, -no-pie or -shared.  -c and -S work too.
emu_build() {
  local target=$1 output=$2 driver=gcc link=static argument code ram
  local -a before=() after=()
  shift 2
  for argument; do
    case $argument in
      *.cc | *.cpp) driver=g++ ;;
      -c | -S) link=none ;;
      -pie | -no-pie | -shared | -static-pie) link=${link/static/other} ;;
    esac
  done
  case $target in
    a32) before=(-marm) ;;
    thumb) before=(-mthumb) ;;
    cortex-m*) before=(-mthumb "-mcpu=$target" "-I$EMU_PROGRAMS") ;;
  esac
  case $target/$link in
    */none | */other) ;;
    cortex-m*)
      read -r _ code ram <<< "$(emu_board "$target")"
      after=(--specs=rdimon.specs -T "$EMU_PROGRAMS/cortex-m.ld"
        "-Wl,--defsym=BOARD_CODE=$code,--defsym=BOARD_RAM=$ram")
      # Assembled apart, so that it brings no debug information.
      arm-none-eabi-gcc "${before[@]}" -c -o "$output.start.o" \
        "$EMU_PROGRAMS/cortex-m.S" || return
      after+=("$output.start.o")
      ;;
    *) after=(-static) ;;
  esac
  # shellcheck disable=SC2086 # EMU_CC may be several words.
  ${EMU_CC:-$(emu_triple "$target")-$driver} "${before[@]}" -o "$output" \
    "$@" "${after[@]}"
  local status=$?
  rm -f "$output.start.o"
  return $status
}

# emu_qemu_run TARGET PROGRAM PLUGIN ARGUMENT...: run PROGRAM, under PLUGIN
# unless that is empty.  Every run is the same, so the environment is empty
# but for the NAME=VALUE words in $EMU_ENV.
emu_qemu_run() {
  local target=$1 program=$2 qemu machine argument cpu=cortex-a15
  local -a loaded=(${3:+-plugin "$3"})
  shift 3
  qemu=$(command -v "$(emu_qemu "$target")") || return
  if [[ $target = cortex-m* ]]; then
    local semihosting=enable=on,target=native,arg=program
    for argument; do semihosting+=,arg=${argument//,/,,}; done
    read -r machine _ <<< "$(emu_board "$target")"
    "$qemu" -M "$machine" -display none -serial none -monitor none \
      -icount shift=5,sleep=off -semihosting-config "$semihosting" \
      "${loaded[@]}" -kernel "$program"
  else
    [ "$target" = a64 ] && cpu=cortex-a53
    # shellcheck disable=SC2086 # EMU_ENV is a list of words.
    env -i ${EMU_ENV:-} "$qemu" -cpu "${EMU_CPU:-$cpu}" -seed 1 \
      -L "/usr/$(emu_triple "$target")" "${loaded[@]}" "$program" "$@"
  fi
}

# emu_run TARGET PROGRAM ARGUMENT...: run PROGRAM without tracing it.
emu_run() {
  emu_qemu_run "$1" "$2" '' "${@:3}"
}

# emu_trace TARGET PROGRAM PREFIX [OPTION]... [-- ARGUMENT...]: run PROGRAM,
# with its own output and exit status, and write:
#
#   PREFIX.etm     the bare stream, or an MTB's records
#   PREFIX.counts  the true counts of what it shows, in the form of --counts
#   PREFIX.regs    the trace unit's registers, as NAME=VALUE
#   PREFIX.maps    START END FILE-OFFSET BIAS PATH for each piece of code
#   PREFIX.args    the --elf and --reg options for all that, one a line
#
# The OPTIONs are:
#
#   return-stack  branch-broadcast  timestamps  cycle-counts  untidy
#   beyond-opencsd  context-id=N  vmid=N  sync=BYTES  seed=N
#   protocol=etmv4|etmv3|ptm|mtb
#   timestamp-period=N  a timestamp about every N branches
#   speculation       a Cortex-M7's commits and cancels
#   overflow=N        overflow about every N branches
#   start=N stop=N    trace only from, or up to, about the Nth instruction
#   start-at=FUNCTION stop-at=FUNCTION     the same, by name or link address
#   limit=BYTES       stop at about this size, such as 200M
#   count-only        write no stream
#   branches          also write PREFIX.branches: FROM TO COUNT
#   conditions        also write PREFIX.conditions: ADDRESS PASSED FAILED KIND
#   branch-stacks=N  spe=N  pc-samples=N
#                     also write samples in PREFIX.stacks, .spe or .pcs
#
# When tracing stops, so does the program, with status 0.
emu_trace() {
  local target=$1 program=$2 prefix=$3 option format=
  local plugin=$BUILD_DIR/testsuite/bin/etm-plugin.so
  plugin+=,program=${program//,/,,},out=${prefix//,/,,}
  shift 3
  while [ $# != 0 ] && option=$1 && shift && [ "$option" != -- ]; do
    case $option in
      st*-at=[!0-9]*)
        plugin+=,${option%%=*}=$(emu_symbol "$target" "$program" "${option#*=}")
        ;;
      protocol=mtb) plugin+=,$option format=mtb ;;
      *=*) plugin+=,$option ;;
      *) plugin+=,$option=on ;;
    esac
  done
  rm -f "$prefix".{counts,maps,args}
  local status=0 bias path
  emu_qemu_run "$target" "$program" "$plugin" "$@" || status=$?
  [ -f "$prefix.maps" ] || return 1
  {
    while read -r _ _ _ bias path; do
      if [ "$bias" = 0x0 ]; then bias=; else bias=@$bias; fi
      printf '%s\n' "--elf=$path$bias"
    done < "$prefix.maps" | awk '!seen[$0]++'
    sed 's/^/--reg=/' "$prefix.regs"
    [ -z "$format" ] || echo "--input-format=$format"
  } > "$prefix.args"
  return $status
}

# emu_symbol TARGET PROGRAM NAME: print the link address of a symbol.
emu_symbol() {
  "$(emu_triple "$1")-nm" "$2" | awk -v name="$3" \
    '$3 == name { sub(/^0+/, "", $1); print "0x" ($1 == "" ? 0 : $1); exit }'
}

# emu_decode PREFIX OPTION...: run etm2gcda on PREFIX.etm, or on $EMU_INPUT if
# that is set, with the run's images and registers.
emu_decode() {
  local -a described
  mapfile -t described < "$1.args"
  "$BUILD_DIR/bin/etm2gcda" "${described[@]}" "${@:2}" "${EMU_INPUT:-$1.etm}"
}

# emu_snapshot TARGET PREFIX FOLDER [FRAMES ID]: write the run as an Arm
# snapshot, with its code as memory dumps.  The buffer is the bare stream, or
# else the file FRAMES, in which the stream has the trace ID ID.
emu_snapshot() {
  local prefix=$2 folder=$3 format=source_data core=Cortex-A53
  local start end offset path n=0 type=ETM4
  local -a fixed=("TRCTRACEIDR=${5:-0x10}" TRCIDR{9..13}"=0")
  case $(< "$prefix.regs") in
    *ETMIDR=0x????f3*) type=PTM1.1 core=Cortex-A15 ;;
    *ETMIDR=*) type=ETM3.5 core=Cortex-A7 ;;
  esac
  [ $type = ETM4 ] || fixed=("ETMTRACEIDR=${5:-0x10}")
  [[ $1 = cortex-m* ]] && core=Cortex-M${1#cortex-m}
  [ $# -gt 3 ] && format=coresight
  mkdir -p "$folder" && cp "${4:-$prefix.etm}" "$folder/trace.bin" || return
  printf '%s\n' '[snapshot]' version=1.0 '[device_list]' device0=cpu.ini \
    device1=etm.ini '[trace]' metadata=trace.ini > "$folder/snapshot.ini"
  printf '%s\n' '[trace_buffers]' buffers=buffer0 '[buffer0]' name=ETB \
    file=trace.bin "format=$format" '[source_buffers]' ETM_0=ETB \
    '[core_trace_sources]' cpu_0=ETM_0 > "$folder/trace.ini"
  printf '%s\n' '[device]' name=ETM_0 class=trace_source type=$type '[regs]' \
    "${fixed[@]}" | cat - "$prefix.regs" > "$folder/etm.ini"
  {
    printf '%s\n' '[device]' name=cpu_0 class=core "type=$core" '[regs]'
    while read -r start end offset _ path; do
      n=$((n + 1))
      dd if="$path" of="$folder/dump$n.bin" iflag=skip_bytes,count_bytes \
        skip=$((offset)) count=$((end - start)) bs=64K status=none
      printf '%s\n' "[dump$n]" "file=dump$n.bin" "address=$start"
    done < "$prefix.maps"
  } > "$folder/cpu.ini"
}

# emu_opencsd TARGET PREFIX [STREAM]: print the counts that OpenCSD alone finds
# in PREFIX.etm, or in STREAM.
emu_opencsd() {
  local profile=a
  [[ $1 = cortex-m* ]] && profile=m
  "$BUILD_DIR/testsuite/bin/opencsd-counts" "$profile" "${@:2}"
}

# emu_total COUNTS: print the number of instructions in a file of counts.
emu_total() {
  awk '!/^#/ { sum += $2 } END { printf "%.0f\n", sum }' "$1"
}

# emu_compare TRUTH COUNTS: print three figures for the counts of one image:
# the addresses in COUNTS that never ran, the addresses that are counted too
# often, and the percentage of the run that COUNTS holds, excess aside.
emu_compare() {
  awk '/^#/ { next }
    NR == FNR { truth[$1 ""] = $2; total += $2; next }
    !(($1 "") in truth) { never++; next }
    $2 > truth[$1 ""] { excess++; $2 = truth[$1 ""] }
    { kept += $2 }
    END { printf "%d %d %.1f\n", never, excess, 100 * kept / total }' "$1" "$2"
}

# emu_count_at TARGET PROGRAM SYMBOL COUNTS: print how often the instruction at
# SYMBOL ran, by a file of counts.
emu_count_at() {
  awk -v at="$(emu_symbol "$1" "$2" "$3")" \
    '$1 "" == at "" { count = $2 } END { print count + 0 }' "$4"
}

# emu_branches PROFILE: print FROM TO COUNT for each branch in a trace profile
# of one image.
emu_branches() {
  "$BUILD_DIR/bin/gcov-dump-ext" --json "$1" \
    | jq -r '.. | .branches? | arrays[] | "\(.from) \(.to // "0x0") \(.count)"'
}
