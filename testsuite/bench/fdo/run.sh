#!/bin/bash
# How much of an instrumented build's saving does a trace's profile win?
#
#   BUILD_DIR=build testsuite/bench/fdo/run.sh [PROGRAM]...
#
# Each program is trained on one input, and its instructions are counted under
# QEMU on another.  doc/autofdo.md explains the columns.  Builds are kept in
# $FDO_CACHE under a hash of all that they depend on.  $FDO_COLUMNS chooses
# among the columns, and $FDO_CC is the compiler for C.

set -euo pipefail
export LC_ALL=C
BUILD_DIR=$(realpath "${BUILD_DIR:-build}")
HERE=$(dirname "$(realpath "$0")")
TOP_SRCDIR=$HERE/../../..
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/bench/fdo/programs.sh
. "$HERE/programs.sh"

CACHE=${FDO_CACHE:-$BUILD_DIR/testsuite/cache/fdo}
CC=${FDO_CC:-aarch64-linux-gnu-gcc}
read -r -a columns <<< "${FDO_COLUMNS:-plain empty create_gcov ours second instrumented}"

die() {
  echo "bench-fdo: $*" >&2
  exit 1
}

# build PROFILE FLAG...: compile the program with the FLAGs, which read the
# file PROFILE, unless that was done before.  Print the build's folder.
build() {
  local driver=$CC folder
  [[ $source = *.cc ]] && driver=${CC%gcc}g++
  folder=$name/$({
    "$driver" --version
    echo "${flags[*]} ${*:2} ${train[*]} ${measure[*]}"
    cat "$1" "$source" "$HERE/programs/driver.h"
  } | sha256sum | cut -c-16)
  if [ ! -f "$folder/app" ]; then
    mkdir -p "$folder" && cp "$1" "$folder/profile" || return
    # One object name, so that -fprofile-use accepts the training's data.
    "$driver" -O2 -Iinclude "${flags[@]}" "${@:2}" -c -o "$name/app.o" \
      "$source" || return
    "$driver" -static -o "$folder/app" "$name/app.o" -lm -lgcov || return
  fi
  echo "$folder"
}

# build_from PROFILE: likewise for an AutoFDO profile.
build_from() {
  cp "$1" "$name/app.afdo" && build "$1" -g "-fauto-profile=$name/app.afdo"
}

# convert FOLDER OPTION: make an output from a training run of that build.
convert() {
  if [ ! -f "$1/traced" ]; then
    emu_trace a64 "$1/app" "$1/train" -- "${train[@]}" > /dev/null \
      && touch "$1/traced" || return
  fi
  emu_decode "$1/train" -q "$2"
}

# count FOLDER: print how many instructions that build runs on the other
# input.  Its output must be that of the plain build.
count() {
  local count total=0
  if [ ! -f "$1/count" ]; then
    emu_trace a64 "$1/app" "$1/measure" count-only -- "${measure[@]}" \
      | sha256sum > "$1/output" || return
    while read -r _ count; do
      total=$((total + count))
    done < <(grep '^0x' "$1/measure.counts")
    echo "$total" > "$1/count"
  fi
  [ -n "$rounds_floats" ] || cmp -s "$1/output" "$plain/output" \
    || die "$1/app gives another result"
  cat "$1/count"
}

# Each of these prints the folder of its column's build.

column_plain() {
  build /dev/null -g
}

column_empty() {
  python3 "$HERE/reencode.py" < /dev/null > "$name/empty.afdo" \
    && build_from "$name/empty.afdo"
}

# At its best: exact counts, DWARF 4, the one version that it writes well, and
# no threshold, which would drop the head counts that cold callers supply.
column_create_gcov() {
  local folder
  folder=$(build /dev/null -gdwarf-4) || return
  if [ ! -f "$folder/v2.afdo" ]; then
    convert "$folder" "--ranges=$folder/ranges.txt" || return
    create_gcov --profiler=text "--profile=$folder/ranges.txt" \
      "--binary=$folder/app" "--gcov=$folder/v1.afdo" --gcov_version=1 \
      --sample_threshold_frac=0 || return
    python3 "$HERE/reencode.py" < "$folder/v1.afdo" > "$folder/v2.new" \
      && mv "$folder/v2.new" "$folder/v2.afdo" || return
  fi
  build_from "$folder/v2.afdo"
}

column_ours() {
  convert "$plain" "--afdo=$name/ours.afdo" && build_from "$name/ours.afdo"
}

column_second() {
  local first
  first=$(column_ours) && convert "$first" "--afdo=$name/second.afdo" \
    && build_from "$name/second.afdo"
}

column_instrumented() {
  local folder
  folder=$(build /dev/null -fprofile-generate) || return
  if [ ! -f "$folder/app.gcda" ]; then
    rm -f "$name/app.gcda"
    emu_run a64 "$folder/app" "${train[@]}" > /dev/null \
      && cp "$name/app.gcda" "$folder" || return
  fi
  cp "$folder/app.gcda" "$name" \
    && build "$name/app.gcda" -g -fprofile-use -Werror=missing-profile
}

measure_all() {
  local column folder
  echo program "${columns[@]}"
  for name; do
    describe_program "$name"
    mkdir -p "$name"
    plain=$(column_plain)
    count "$plain" > /dev/null
    local row=("$name")
    for column in "${columns[@]}"; do
      folder=$("column_$column") || die "$name: cannot build '$column'"
      ln -sfn "${folder##*/}" "$name/$column"
      row+=("$(count "$folder")")
    done
    echo "${row[@]}"
  done
}

mkdir -p "$CACHE" && cd "$CACHE"
prepare_inputs
[ $# != 0 ] || set -- "${PROGRAMS[@]}"
measure_all "$@" > "counts.$$"
python3 "$HERE/table.py" < "counts.$$"
rm "counts.$$"
