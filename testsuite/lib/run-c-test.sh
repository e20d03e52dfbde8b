#!/bin/bash
# Compile the C test $1 against the project's libraries, and run it.

TEST_FILE=$1
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/test.sh"

# shellcheck disable=SC2086 # These hold lists of words.
must $HOST_CC $HOST_CFLAGS -o test "$TEST_FILE" $HOST_LIBS
./test
