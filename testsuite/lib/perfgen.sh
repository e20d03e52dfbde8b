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
