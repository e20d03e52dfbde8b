#!/bin/bash
# Build the tools in FOLDER, which is taken from the top of the source tree.
#
#   build-aux/build.sh FOLDER [CONFIGURE-ARGUMENT]...
#
# The folder is configured again only when the arguments change.

set -euo pipefail
top=$(realpath "$(dirname "$0")/..")
cd "$top"
[ -x configure ] || autoreconf --install 2>&1 | sed '/: installing /d'

mkdir -p "$1"
cd "$1"
shift
if [ ! -f Makefile ] || [ "$(cat configured-with 2> /dev/null)" != "$*" ]; then
  "$top/configure" --quiet "$@"
  echo "$*" > configured-with
  make -s mostlyclean > /dev/null
fi
make -s -j"$(nproc)" V=0 | sed -E '/^  (CC|CCLD|AR|GEN) /d'
