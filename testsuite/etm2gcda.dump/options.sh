#!/bin/bash
# The command line, and that the documents keep up with it.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

check_exit "no file" 2 'no file' gcov-dump-ext
check_exit "an unknown option" 2 'Try .*--help' gcov-dump-ext --bogus x
check_exit "--top with a word" 2 'number above 0' gcov-dump-ext --top=ten x
check_exit "--json with --top" 2 'neither' gcov-dump-ext --json --top x
check_exit "a map without =" 2 'OLD=NEW' gcov-dump-ext --top --prefix-map=a x
check_exit "--include alone" 2 'need --annotate' gcov-dump-ext --include=a x
check_exit "a full disk" 1 'standard output: No space' \
  sh -c 'gcov-dump-ext --help > /dev/full'
check "--version" grep -Eq '^gcov-dump-ext .* [0-9]' <(gcov-dump-ext --version)

options_in() { sed 's/\\-/-/g' "$@" | grep -Eo -- '--[a-z][a-z-]+' | sort -u; }
gcov-dump-ext --help | options_in > help.txt
for page in gcov-dump-ext.1 gcov-dump-ext.md; do
  options_in "$TOP_SRCDIR/doc/$page" | comm -12 help.txt - > page.txt
  check_same "$page has every option" help.txt page.txt
done
