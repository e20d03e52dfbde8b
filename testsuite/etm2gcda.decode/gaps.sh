#!/bin/bash
# Where trace is lost or has no image, the rest is counted, the loss is
# reported, and nothing is counted across it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64
need jq

must emu_build a64 app "$HERE/programs/loop.S"
must emu_build a64 jit -O1 "$HERE/programs/jit.c"
must emu_trace a64 app overflows overflow=1000 start-at=main
must emu_trace a64 app late start-at=after_call
must emu_trace a64 app whole sync=256
must emu_trace a64 jit jit

count() { emu_count_at a64 app "$1" counts.txt; }
figure() { jq -r "$1" stats.json; }
# The Overflow packet, and then the A-Sync that follows it.
n_overflows=$(od -An -v -tx1 overflows.etm | tr -d '\n' \
  | grep -Eo '00 05( 00){11} 80|00 05$' | wc -l)

for engine in auto opencsd; do
  outputs=("--engine=$engine" --counts=counts.txt --stats=stats.json)

  check_exit "$engine: overflows are reported" 0 "$n_overflows overflows" \
    emu_decode overflows "${outputs[@]}"
  check_same "$engine: nothing is counted across them" overflows.counts \
    counts.txt
  check "$engine: trips were lost" grep -qx '2[0-9]\{3\}' <(count loop)
  check_equal "$engine: an overflow is no contradiction" "$n_overflows 0" \
    "$(figure '"\(.overflows) \(.bytes_retracted)"')"

  must emu_decode late -q "${outputs[@]}"
  check_equal "$engine: a late start" '0 2999 3000' \
    "$(count main) $(count loop) $(count loop_branch)"

  tail -c +101 whole.etm > cut.etm
  EMU_INPUT=cut.etm check_exit "$engine: a cut start is reported" 0 \
    'skipped [0-9]+ bytes' emu_decode whole "${outputs[@]}"
  check_equal "$engine: and what follows is counted" '3000 3000' \
    "$(count loop) $(count loop_branch)"

  head -c $(($(wc -c < whole.etm) * 2 / 3)) whole.etm > cut.etm
  EMU_INPUT=cut.etm must emu_decode whole -q "${outputs[@]}"
  read -r never excess _ < <(emu_compare whole.counts counts.txt)
  check_equal "$engine: a cut end is no contradiction" '0 0 0' \
    "$never $excess $(figure .bytes_retracted)"

  check_exit "$engine: code with no image is reported" 0 \
    'no image.*0x70000000' emu_decode jit "${outputs[@]}"
  check_same "$engine: decoding resumes after it" jit.counts counts.txt
  check_equal "$engine: each call of it is listed" '0x70000000 25' \
    "$(figure '.unmapped_addresses[0] | "\(.address) \(.arrivals)"')"
done
