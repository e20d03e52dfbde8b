# shellcheck shell=bash
# The seeds of the target "expressions".

seeds_expressions() {
  cp --no-preserve=mode "$TOP_SRCDIR"/testsuite/etm2gcda.conditions/programs/*.{c,cc} "$1"
}
