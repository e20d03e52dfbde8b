#!/bin/bash
# The first SIGINT or SIGTERM ends a live input, and the second aborts.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.live/live.bash
. "$HERE/live.bash"
need jq

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{elf,etm} .
ONCE=19968
mkfifo stream no-reader
instructions() { etm2gcda -q live.gcda --stats=- | jq .instructions; }
catches_signals() { ! grep -qE '^SigCgt:.*0..0$' "/proc/$converter/status"; }

# start OPTION...: read the stream, which stays open, and send the example twice.
start() {
  exec 3<> stream
  set -m
  etm2gcda -e thermostat.elf stream -o live.gcda "$@" 2> messages 3>&- &
  set +m
  converter=$!
  cat thermostat.etm thermostat.etm >&3
  must eventually catches_signals
}

for engine in auto opencsd; do
  for signal in INT TERM; do
    rm -f live.gcda
    start --engine=$engine
    # As a terminal does, signal the whole process group.
    kill -$signal -- -$converter
    wait $converter
    check_equal "SIG$signal, $engine: status" 0 $?
    check_equal "SIG$signal, $engine: all that came is counted" $((2 * ONCE)) "$(instructions)"
  done
done

# An output that nobody reads holds the run up until the second signal.
echo earlier > live.gcda
start --stats=no-reader
kill -INT $converter
must eventually grep -q 'the input ends here' messages
kill -INT $converter
wait $converter
check_equal "a second signal aborts" 130 $?
check_equal "the earlier output stays" earlier "$(cat live.gcda)"
check_equal "no temporary is left" none "none$(compgen -G '.etm2gcda-*')"

check_exit "--every to standard output" 2 'cannot rewrite' etm2gcda - --every=1 --counts=-
check_exit "--every to a pipe" 1 'cannot rewrite' etm2gcda - --every=1 --counts=no-reader
check_exit "--every=0" 2 'number of seconds' etm2gcda - --every=0
