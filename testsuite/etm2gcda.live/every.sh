#!/bin/bash
# A stream from a port is joined in its middle.  The report grows while the
# stream stays open, and ends as that of the same bytes in a file.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.live/live.bash
. "$HERE/live.bash"
need jq python3

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{c,elf,etm} .
cat thermostat.etm{,,,,,,,,,} > long.etm
run=(etm2gcda -e thermostat.elf --prefix-map=".=$PWD" --gcc=12.2)
counted() { jq .instructions stats.json 2> /dev/null || echo 0; }
has_passed() { [ "$(counted)" -gt "$1" ]; }

# follow FORMAT OPTION...
follow() {
  local name="$*" half first number
  rm -rf feed port stats.json live.gcda live file
  must wrap-trace "$1" long.etm > whole
  # An odd offset, inside a frame or a packet.
  tail -c +1238 whole > joined
  half=$(($(wc -c < joined) / 2))
  must "${run[@]}" -q joined -o file.gcda --gcov=file "${@:2}"

  mkfifo feed
  python3 "$HERE/serve.py" port < feed &
  exec 3> feed
  must eventually test -s port
  read -r number < port
  "${run[@]}" - --every=0.05 -o live.gcda --gcov=live --stats=stats.json "${@:2}" \
    2> messages 3>&- < "/dev/tcp/127.0.0.1/$number" &
  local converter=$!

  head -c $half joined >&3
  check "$name: a report while the stream is idle" eventually has_passed 0
  first=$(counted)
  tail -c +$((half + 1)) joined >&3
  check "$name: the report grows" eventually has_passed "$first"
  exec 3>&-
  wait $converter
  check_equal "$name: status" 0 $?
  wait
  check_same "$name: the profile is the file's" file.gcda live.gcda
  check "$name: the coverage is the file's" diff -r file live
  check "$name: progress shows coverage" grep -qE 'so far, .*% of [0-9]+ lines run' messages
}

follow oflow
follow tpiu
follow bare
follow bare --engine=opencsd
