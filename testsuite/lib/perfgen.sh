# shellcheck shell=bash
# Help with the scripts of perfgen (testsuite/perfgen/main.c).  Source this
# after emulate.sh.

# build_id FILE: print its build ID, or - if it has none.
build_id() {
  readelf -n "$1" | awk '/Build ID:/ { id = $3 } END { print id ? id : "-" }'
}

# perf_maps PREFIX: print the commands that map the code of an emulated run.
perf_maps() {
  local start end offset path
  while read -r start end offset _ path; do
    echo "mmap $start $end $offset $path $(build_id "$path")"
  done < "$1.maps"
}

# perf_wrap PREFIX OUTPUT BYTES [SETTING]...: write an emulated run as "perf
# record --per-thread" would, in fragments of about BYTES.
perf_wrap() {
  {
    echo exec program
    perf_maps "$1"
    printf '%s\n' "strobe $1.etm $3" exit
  } | "$BUILD_DIR/testsuite/bin/perfgen" "$2" "regs=$1.regs" per-thread \
    timeless "${@:4}"
}

# perf_replay PREFIX KIND OUTPUT [SETTING]...: write the samples of an emulated
# run as "perf record" would.  KIND is stacks, spe or pcs.
perf_replay() {
  local setting=() start=() stop=()
  case $2 in
    stacks) setting=(stacks) ;;
    spe) setting=(spe=1) start=(start) stop=('stop 0') ;;
  esac
  {
    echo exec program
    perf_maps "$1"
    printf '%s\n' "${start[@]}" "replay $1.$2" "${stop[@]}" exit
  } | "$BUILD_DIR/testsuite/bin/perfgen" "$3" "${setting[@]}" "${@:4}"
}

# overlap FILE FILE: each has lines "KEY WEIGHT".  Print the percentage that the
# two have in common, when the weights of each add up to 100.
overlap() {
  awk '{ weight[FILENAME == ARGV[1], $1] += $2; sum[FILENAME == ARGV[1]] += $2
      keys[$1] }
    END {
      for (key in keys) {
        a = weight[0, key] / sum[0]; b = weight[1, key] / sum[1]
        common += a < b ? a : b
      }
      printf "%.1f\n", 100 * common
    }' "$@"
}

# function_weights LLVM-PROFILE: print "FUNCTION TOTAL" for each function.
function_weights() { awk -F: '/^[^ ]/ { print $1, $2 }' "$1"; }
