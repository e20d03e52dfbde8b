#!/bin/bash
# Two files of one name, as Android has in lib and lib64, are told apart.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64

mkdir lib lib64
build_work lib/app 1 50
build_work lib64/app 2 70
must emu_trace a64 lib/app one
must emu_trace a64 lib64/app two

# record EDIT [SETTING]: write perf.data, with the sed command EDIT applied to
# the mappings.
record() {
  lines 'exec one' "$(perf_maps one)" 'strobe one.etm 1M' 'task 200 200' \
    'exec two' "$(perf_maps two)" 'strobe two.etm 1M' \
    | sed -e '/^mmap/s| lib| /system/lib|' -e "$1" \
    | must perfgen perf.data regs=one.regs "${@:2}"
}

record '' mmap-ids
check_counts "one is given, with build IDs in the mappings" two perf.data \
  --elf=lib64/app
record ''
check_counts "one is given, with build IDs in the header" two perf.data \
  --elf=lib64/app
must etm2gcda -q perf.data -e lib/app -e lib64/app -o both.gcda
check_exit "one is given with a trace profile of both" 0 'instructions in 2' \
  etm2gcda both.gcda --elf=lib64/app -o again.gcda

record '/^mmap/s/ [0-9a-f]*$/ -/'
check_counts "without build IDs, the folders tell" 'one two' perf.data \
  --elf=lib/app --elf=lib64/app
