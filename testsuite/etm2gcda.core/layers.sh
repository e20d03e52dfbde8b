#!/bin/bash
# Includes run one way: a layer includes only itself and those before it,
# and no modules include each other in a circle.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

LAYERS='gcov-io/support gcov-io etm2gcda/arch etm2gcda/image etm2gcda/capture
  etm2gcda/profile etm2gcda/decode etm2gcda/source etm2gcda/analysis
  etm2gcda/output etm2gcda/conversion etm2gcda/cli'

# includes FOLDER...: print "MODULE MODULE" for each include of one of our
# headers.  A module is the path of a .c or .h file without its suffix.
includes() {
  (cd "$TOP_SRCDIR" && grep -rE --include='*.[ch]' '^# *include "[a-z].*/' "$@") \
    | sed -E 's/\.[ch]:[^"]*"/ /; s/\.h".*//' | sort -u
}

# wrong_way: print those lines of "includes" that lead to a later layer.
wrong_way() {
  awk -v layers="$LAYERS" '
    function rank(module,  i) {
      for (i = 1; i <= n; i++) if (index(module, layer[i] "/") == 1) return i
      return 0
    }
    BEGIN { n = split(layers, layer) }
    !rank($1) || !rank($2) || rank($2) > rank($1)'
}

includes gcov-io etm2gcda > includes.txt
check "the includes were found" grep -q '^etm2gcda/cli/main ' includes.txt
check_equal "a wrong include would be seen" 'etm2gcda/image/a etm2gcda/output/b' \
  "$(echo 'etm2gcda/image/a etm2gcda/output/b' | wrong_way)"
check_equal "no layer includes a later one" none "none$(wrong_way < includes.txt)"
check_equal "gcov-dump-ext includes no writer of etm2gcda" none \
  "none$(includes gcov-dump-ext | grep -E ' etm2gcda/(output|conversion|cli)/')"
check_exit "a circle would be seen" 1 loop tsort <(printf '%s\n' 'a b' 'b a')
check "no modules include each other in a circle" \
  tsort <(includes gcov-io etm2gcda gcov-dump-ext) > /dev/null
