# shellcheck shell=bash
# Real programs for the benchmarks: libraries whose source Debian ships in
# binary packages, each with a driver in programs/.  Source this after
# testsuite/lib/emulate.sh, and set BENCH_CACHE to a folder that lasts.  Each is
# run as "PROGRAM SEED ROUNDS"; no two rounds are alike.
#
#   javascript   an interpreter        Duktape (duktape-dev)
#   image        a codec               stb_image and its writer (libstb-dev)
#   json         template-heavy C++    nlohmann's JSON (nlohmann-json3-dev)

# program_arguments NAME: print its sources and flags for any compiler, one a
# line, or fail and name the package that is missing.
program_arguments() {
  local drivers=$TOP_SRCDIR/testsuite/bench/programs package needed
  local -a arguments
  case $1 in
    javascript)
      package=duktape-dev needed=/usr/share/duktape/duktape.c
      arguments=(-I/usr/share/duktape "$drivers/javascript.c"
        "$BENCH_CACHE/duktape.c" -lm)
      # Its #line directives name files that are absent, which would spare
      # --gcov the work of reading them.
      [ ! -f "$needed" ] || sed '/^#line /d' "$needed" > "$BENCH_CACHE/duktape.c"
      ;;
    image)
      package=libstb-dev needed=/usr/include/stb/stb_image.h
      arguments=(-I/usr/include/stb "$drivers/image.c" -lm)
      ;;
    json)
      package=nlohmann-json3-dev needed=/usr/include/nlohmann/json.hpp
      arguments=(-Wno-psabi -idirafter /usr/include "$drivers/json.cc")
      ;;
    *) echo "unknown program '$1'" >&2 && return 1 ;;
  esac
  if [ ! -f "$needed" ]; then
    echo "$needed is missing; install the package $package" >&2
    return 1
  fi
  printf '%s\n' "${arguments[@]}"
}

# program_build NAME TARGET OUTPUT FLAG...: as emu_build.
program_build() {
  local listed
  local -a arguments
  listed=$(program_arguments "$1") || return
  mapfile -t arguments <<< "$listed"
  emu_build "$2" "$3" "${@:4}" "${arguments[@]}"
}
