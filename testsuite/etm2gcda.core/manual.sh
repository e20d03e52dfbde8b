#!/bin/bash
# The manual's links lead somewhere, and the tests that it names exist.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
cd "$TOP_SRCDIR" || exit 1
shopt -s nullglob

# anchors PAGE: print the anchor of each heading.
anchors() {
  sed -En 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

# broken_links PAGE
broken_links() {
  local file anchor
  grep -oE '\]\([^): ]+\)' "$1" | tr -d ']()' \
    | while IFS='#' read -r file anchor; do
      file=$(dirname "$1")/${file:-${1##*/}}
      [ -e "$file" ] && { [ -z "$anchor" ] || anchors "$file" | grep -qxFe "$anchor"; } \
        || echo " $1: $file#$anchor"
    done
}

check_equal "links" none \
  "none$(for page in ./*.md doc/*.md doc/internals/*.md; do broken_links "$page"; done)"
mapfile -t tests < <(grep -oP '`\K(?!lib/|build-aux/)[a-z-]+/[a-z-]+\.sh' doc/internals/testing.md)
must test ${#tests[@]} -gt 0
check "the tests in testing.md" ls "${tests[@]/#/testsuite/etm2gcda.}" > /dev/null

# shellcheck disable=SC2016 # The backquotes are Markdown's.
mapfile -t messages < <(sed -En 's/^\| `([^`]+)` \|.*/\1/p' doc/troubleshooting.md)
must test ${#messages[@]} -gt 0
check_equal "the messages in troubleshooting.md are the program's" none \
  "none$(for message in "${messages[@]}"; do
    grep -qaFe "$message" "$BUILD_DIR/bin/etm2gcda" || echo " $message"
  done)"
