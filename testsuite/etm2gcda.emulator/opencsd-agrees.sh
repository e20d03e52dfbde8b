#!/bin/bash
# The emulator's own check: OpenCSD, with none of the product, decodes its
# streams to the true counts.  And the streams hold every kind of packet.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64 a32 cortex-m33
need trc_pkt_lister

# agrees TARGET OPTION...
agrees() {
  must emu_trace "$1" "$1" run "${@:2}" -- 60 > /dev/null
  must emu_opencsd "$1" run > counts.txt
  check_same "$*" run.counts counts.txt
}

# List the packets of the latest run of TARGET.
list_packets() {
  must emu_snapshot "$1" run snapshot
  must trc_pkt_lister -ss_dir snapshot -logstdout >> packets.txt
}

for target in a64 a32 cortex-m33; do
  flags=() context=()
  [ $target = a64 ] && flags=(-fPIE -pie)
  [ $target = cortex-m33 ] || context=(context-id=1234 vmid=5)
  must emu_build $target $target -O2 "${flags[@]}" \
    "$HERE/../etm2gcda.decode/programs/mixed.c"
  agrees $target
  agrees $target branch-broadcast
  agrees $target start=10000 stop=40000
  agrees $target return-stack untidy sync=128 timestamps cycle-counts \
    overflow=2000 "${context[@]}"
  list_packets $target
done

for packet in ATOM_F{1..6} ADDR_{S_IS,L_32IS}{0,1} ADDR_L_64IS0 ADDR_MATCH \
  ADDR_CTXT_L_{32IS1,64IS0} CTXT CCNT_F{1..3} TIMESTAMP OVERFLOW TRACE_ON \
  EXCEPT EXCEPT_RTN; do
  check "writes $packet" grep -q "I_$packet :" packets.txt
done
check "writes no bad packet" test "$(grep -Ec 'RESERVED|BAD_' packets.txt)" = 0
