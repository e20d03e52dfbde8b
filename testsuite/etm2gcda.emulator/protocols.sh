#!/bin/bash
# OpenCSD, with none of the product, decodes the emulator's ETMv3, PTM and
# speculative ETMv4 to the true counts, through task switches too.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a32 cortex-m4 cortex-m7
need trc_pkt_lister

# agrees TARGET PROGRAM OPTION...
agrees() {
  must emu_trace "$1" "$2" run "${@:3}" -- 20 > /dev/null
  must emu_opencsd "$1" run > counts.txt
  check_same "$*" run.counts counts.txt
}

# failures_agree PROFILE: the N atoms of the latest run are its failed
# conditions.
failures_agree() {
  must "$BUILD_DIR/testsuite/bin/opencsd-counts" --failed "$1" run > failed.txt
  awk '/^#/ { print } $3 > 0 { print $1, $3 }' run.conditions > truth.txt
  check_same "profile $1: N atoms are the failed conditions" truth.txt failed.txt
  check "profile $1: some are not branches" \
    grep -q ' [1-9][0-9]* other' run.conditions
}

# holds TARGET PACKET...: the latest run has each PACKET, and no bad one.
holds() {
  local packet
  must emu_snapshot "$1" run snapshot
  trc_pkt_lister -ss_dir snapshot -logstdout > packets.txt
  for packet in "${@:2}"; do
    check "$1: writes $packet" grep -q "$packet" packets.txt
  done
  check_equal "$1: writes no bad packet beside $2" 0 \
    "$(grep -Ec 'RESERVED|BAD_' packets.txt)"
}

mixed=$HERE/../etm2gcda.decode/programs/mixed.c
busy=(untidy sync=128 timestamp-period=20 cycle-counts overflow=2000)

must emu_build a32 a32 -O2 "$mixed"
agrees a32 a32 protocol=etmv3
failures_agree a
agrees a32 a32 protocol=etmv3 branch-broadcast "${busy[@]}" context-id=7 vmid=5
holds a32 I_SYNC_CYCLE TIMESTAMP VMID 'Exception=SVC'
agrees a32 a32 protocol=ptm
agrees a32 a32 protocol=ptm branch-broadcast
agrees a32 a32 protocol=ptm return-stack "${busy[@]}" context-id=7 vmid=5
holds a32 WP_UPDATE TIMESTAMP VMID 'Excep=SVC'

must emu_build cortex-m4 tasks -Os "$EMU_PROGRAMS/tasks.c"
agrees cortex-m4 tasks protocol=etmv3
failures_agree m
check "tasks are switched" \
  test "$(emu_count_at cortex-m4 tasks PendSV_Handler run.counts)" -gt 100
agrees cortex-m4 tasks protocol=etmv3 branch-broadcast "${busy[@]}"
holds cortex-m4 EXCEPTION_EXIT 'PendSV; Cancel' SysTick

must emu_build cortex-m7 m7 -O2 "$mixed"
agrees cortex-m7 m7 speculation
agrees cortex-m7 m7 speculation return-stack "${busy[@]}"
# The lister does not know the name Cortex-M7.
holds cortex-m4 I_CANCEL I_COMMIT I_MISPREDICT
