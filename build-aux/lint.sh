#!/bin/bash
# Check FILE..., or else the whole tree: C with clang-format and clang-tidy,
# shell scripts with shellcheck, and Python with flake8.  Python that is not a
# test is also type-checked with mypy.
#
#   BUILD_DIR=build build-aux/lint.sh [FILE]...
#
# Folders named "programs" hold inputs for cross compilers, whose layout and
# faults are the point of a test, so they are passed over.

set -euo pipefail
BUILD_DIR=$(realpath "${BUILD_DIR:-build}")
make -s -C "$BUILD_DIR" testsuite/build.env
# shellcheck source=/dev/null
. "$BUILD_DIR/testsuite/build.env"

if [ $# = 0 ]; then
  cd "$TOP_SRCDIR"
  mapfile -t files < <(find . \( -name .git -o -name autotools \
    -o -name autom4te.cache -o -path ./build -o -name config.h \
    -o \( -path './build-*' ! -path './build-aux*' \) \) -prune -o -type f -printf '%P\n' | sort)
  set -- "${files[@]}"
fi

# matching PATTERN FILE...: the files to check, for xargs -0.
matching() {
  printf '%s\0' "${@:2}" | grep -zE "$1" | grep -zv '/programs/' || true
}

status=0
matching '\.[ch]$' "$@" | xargs -0r clang-format --dry-run -Werror || status=1
matching '\.(sh|bash)$|\.ci/run$' "$@" \
  | xargs -0r -P "$(nproc)" -n 20 shellcheck -x -P "$TOP_SRCDIR" || status=1
# These were written before Python was linted.
older='bench/(coverage/(bench|builds|reports)|fdo/(reencode|table))\.py$'
matching '\.py$' "$@" | { grep -zvE "$older" || true; } \
  | xargs -0r flake8 --max-line-length=100 || status=1
matching '\.py$' "$@" | { grep -zv 'testsuite/' || true; } \
  | xargs -0r mypy --strict --config-file="$TOP_SRCDIR/build-aux/mypy.ini" \
    --cache-dir="$BUILD_DIR/mypy" || status=1
# config.h is not ours to check, even in a folder that is named as ours are.
# The analyzer's default budget would take most of CI's time.
# shellcheck disable=SC2086 # HOST_CFLAGS is a list of words.
matching '\.c$' "$@" | xargs -0r -P "$(nproc)" -I{} clang-tidy --quiet {} -- \
  -isystem "$BUILD_DIR" $HOST_CFLAGS -Xclang -analyzer-config -Xclang max-nodes=20000 2>&1 \
  | sed '/ generated\.$/d' || status=1
exit $status
