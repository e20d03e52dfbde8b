#!/bin/bash
# --elements shows an emulated run as the emulator and addr2line know it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 cortex-m4
need jq

source=$HERE/../etm2gcda.decode/programs/mixed.c
odd=$'a"p\\p\xff'
must emu_build a64 app -O2 -g "$source"
must emu_trace a64 app run timestamps cycle-counts context-id=77 vmid=5 \
  overflow=2000 sync=500 -- 10 > /dev/null
must emu_decode run -q --elements --instructions --counts=counts.txt \
  > all.json 2> /dev/null
check_same "other outputs come from the same run" run.counts counts.txt

# of TYPE FILTER: apply a jq FILTER to the elements of TYPE.
of() { jq -r "select(.type == \"$1\") | $2" all.json; }

of range '.instructions[].address' | sort | uniq -c \
  | awk '{ print $2, $1 }' > listed.txt
grep -v '^#' run.counts | sort > truth.txt
check_same "the listed instructions are those that ran" truth.txt listed.txt
check_equal "a range's count is its length" true \
  "$(of range '.count == (.instructions | length)' | sort -u)"

of range 'select(.line) | "\(.link_address) \(.file):\(.line)"' | sort -u \
  > lines.txt
cut -d' ' -f1 lines.txt | aarch64-linux-gnu-addr2line -e app \
  | sed 's/ (disc.*//; s|.*/||' > expected.txt
sed 's|.*/||' lines.txt > actual.txt
check_same "lines are addr2line's" expected.txt actual.txt
check_equal "a symbol" "$(emu_symbol a64 app compare) app" \
  "$(of range 'select(.symbol == "compare" and .symbol_offset == 0)
               | "\(.start) \(.image)"' | sort -u)"
check_equal "a return" 'indirect_branch 4 true A64' \
  "$(of range 'select(.instructions[-1].opcode == "0xd65f03c0")
       | "\(.last_type) \(.last_size) \(.last_executed) \(.isa)"' | sort -u)"
check_equal "contexts" '0 non_secure 64 77 5' \
  "$(of context '"\(.exception_level) \(.security) \(.bits) \(.context_id)"
                 + " \(.vmid)"' | sort -u)"
check_equal "a system call" '2 call' \
  "$(of exception '"\(.number) \(.name)"' | sort -u)"
check "timestamps rise" jq -se \
  'map(.timestamp | values) | length > 3 and . == sort' all.json > /dev/null
check "cycle counts" test "$(of cycle_count .cycles | wc -l)" -gt 3
check_equal "reasons for a loss of sync" 'overflow start' \
  "$(of no_sync .reason | sort -u | xargs)"
check_equal "the end is at the stream's last byte" "$(wc -c < run.etm)" \
  "$(of end .offset)"
check_equal "offsets are those of packets" 06 \
  "$(od -An -tx1 -N1 -j "$(of exception .offset | tail -n 1)" run.etm | xargs)"

emu_decode run --elements=exception,end 2> /dev/null > some.json
grep -E '^\{"type":"(exception|end)"' all.json > expected.json
check_same "a list of types" expected.json some.json

must wrap-trace frames 0x14:run.etm > "$odd"
check_equal "the stream is named, in valid JSON" 'a"p\p� 20' \
  "$(etm2gcda --elements=end "$odd" | jq -r '"\(.input) \(.trace_id)"')"
check "with no image, addresses are unmapped" grep -q '"address":"0x4' \
  <(etm2gcda --elements=unmapped run.etm)
check_exit "a full disk" 1 'No space' \
  sh -c 'etm2gcda --elf=app --elements run.etm > /dev/full'

must emu_build cortex-m4 app -O2 "$source"
must emu_trace cortex-m4 app run return-stack -- 20 chain
must emu_decode run -q --elements > all.json
check_equal "Cortex-M: the ranges add up" "$(emu_total run.counts)" \
  "$(jq -s 'map(select(.type == "range").count) | add' all.json)"
check_equal "SysTick" 15 \
  "$(of exception 'select(.name == "systick").number' | sort -u)"
check_equal "a tail chain has no return address" null \
  "$(of exception 'select(.tail_chained).return_address' | sort -u)"

[ -d "$CAPTURES" ] || unsupported "the rarer types need the public captures"
while read -r snapshot type member; do
  etm2gcda "--elements=$type" "$CAPTURES/snapshots/$snapshot" > one.json 2> /dev/null
  check "$type" grep -q "$member" one.json
done << 'EOF'
tme_simple transaction "state":"commit"
event_test event "kind":"numbered"
ts_bit64_set sync_marker "kind":"timestamp"
q_elem range_no_path "count":1
rme_test context "security":"r
TC2 exception_return "trace_id":16
EOF
