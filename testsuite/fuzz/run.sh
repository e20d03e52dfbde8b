#!/bin/bash
# Build the fuzzer and run each TARGET, or all of them, for SECONDS.  `make fuzz`
# calls this.
#
#   BUILD_DIR=build testsuite/fuzz/run.sh SECONDS [TARGET]...

set -euo pipefail
export LC_ALL=C
BUILD_DIR=$(realpath "$BUILD_DIR")
# shellcheck source=/dev/null
. "$BUILD_DIR/testsuite/build.env"
PATH=$BUILD_DIR/bin:$BUILD_DIR/testsuite/bin:$PATH
# shellcheck source=testsuite/fuzz/seeds.bash
. "$TOP_SRCDIR/testsuite/fuzz/seeds.bash"
home=$BUILD_DIR/fuzz

build_fuzzer() {
  local flags='-O1 -g -fsanitize=fuzzer-no-link,address,undefined'
  mkdir -p "$home/build" && cd "$home/build"
  [ -f Makefile ] || "$TOP_SRCDIR/configure" -q CC="${FUZZ_CC:-clang}" \
    CPPFLAGS=-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
    CFLAGS="$flags -fno-sanitize-recover=all"
  "${MAKE:-make}" -s fuzz-sources
  "${MAKE:-make}" -s testsuite/bin/fuzzer > /dev/null
}

# prepare TARGET: the corpus stays from run to run, and the seeds are new.
prepare() {
  rm -rf "$home/$1/seeds" "$home/$1/scratch"
  mkdir -p "$home/$1"/{seeds,scratch,corpus,found} && cd "$home/$1/scratch"
  "seeds_$1" ../seeds
}

# Print the size of the largest input to try.  libFuzzer would cut a seed that
# is larger.
longest_input() {
  { echo 16384 && stat -c %s ../seeds/*; } | sort -n | tail -n 1
}

targets=("${@:2}")
[ $# -gt 1 ] || mapfile -t targets < <(fuzz-replay --list)
for target in "${targets[@]}"; do
  fuzz-replay "$target" # This fails on a name that is no target's.
done

build_fuzzer
status=0
for target in "${targets[@]}"; do
  prepare "$target"
  if FUZZ_TARGET=$target "$home/build/testsuite/bin/fuzzer" \
    -max_total_time="$1" -max_len="$(longest_input)" -timeout=20 \
    -malloc_limit_mb=512 -artifact_prefix="$home/$target/found/" \
    ../corpus ../seeds > ../log 2>&1; then
    echo "$target: $(grep DONE ../log | cut -c2- | tr -s '\t ' ' ')"
  else
    status=1
    echo "$target: FAILED; see $home/$target/log"
    grep -E '^SUMMARY|broken promise|Test unit written' ../log || true
  fi
done
exit $status
