#!/bin/bash
# Branch stacks give the ranges and branches that can be read off the code in
# programs/paths.S, and none that it contradicts.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
emu_need a64
must emu_build a64 app -g -nostdlib -Wl,-Ttext=0x1000,-N,--no-warn-rwx-segments \
  "$HERE/programs/paths.S"
offset=$(readelf -lW app | awk '$1 == "LOAD" { print $2; exit }')
kernel=0xffff800008000400

# record 'SETTING...' SAMPLE...: write perf.data.  The oldest branch is last.
record() {
  local settings
  read -r -a settings <<< "$1"
  lines "${@:2}" > samples.txt
  lines 'exec app' "mmap 0x1000 0x2000 $offset app -" 'replay samples.txt' \
    | must perfgen perf.data stacks page=4 "${settings[@]}"
}

# check_bolt NAME LINE...: pass if --bolt has these ranges and branches.
check_bolt() {
  lines "${@:2}" | sort > expected.txt
  etm2gcda perf.data --image=app --bolt=- 2> stderr.txt | cut -d' ' -f1-4 \
    | sort > actual.txt
  check_same "$1" expected.txt actual.txt
}

lap='0x1020 0x1018/0x1020 0x1004/0x1014 0x101c/0x1000'
for settings in period=1000 'big-endian pipe' 'zstd=81 cpus=2' branch-type=0; do
  record "$settings" "$lap" "$lap"
  check_bolt "$settings" 'F 1000 1004 2' 'F 1014 1018 2' 'B 101c 1000 2' \
    'B 1004 1014 2' 'B 1018 1020 2'
done

# The three samples have a mean period of 1000, and two entries each.
one='0x1014 0x1004/0x1014 0x101c/0x1000' other='0x1020 0x1018/0x1020 0x1010/0x1018'
record periods "*500 $one" "*500 $one" "*2000 $other"
check_bolt "samples are weighted by their periods" 'F 1000 1004 1' \
  'B 101c 1000 1' 'B 1004 1014 1' 'F 1018 1018 2' 'B 1010 1018 2' 'B 1018 1020 2'

record cpus=1 "$one" "$one" '0x1020 0x1018/0x1020 0x101c/0x1000'
check_bolt "no range passes over an unconditional branch" 'F 1000 1004 2' \
  'B 101c 1000 3' 'B 1004 1014 2' 'B 1018 1020 1'
check "and that is reported" \
  grep -q 'warning: .*1 of 3 sampled paths.*contradict the code of app' stderr.txt
record cpus=1 "$one" "$one" "$one" '0x1014 0x1004/0x1014 0x1010/0x1018' \
  '0x1018 0x1004/0x1018 0x101c/0x1000'
check_bolt "nor runs backwards, nor ends at a branch to the wrong place" \
  'F 1000 1004 3' 'B 101c 1000 4' 'B 1004 1014 4' 'B 1010 1018 1'
record cpus=1 '0x1000 0x1014/0x1000 0x100c/0x1014'
check_exit "stacks of another build give no profile" 1 'give the build that was sampled' \
  etm2gcda perf.data --bolt=none

# A system call, and an interrupt just before a branch, as the kernel's stack
# shows them, as a user's does, and with no more than their types.
while read -r name there back; do
  record cpus=1 "0x1018 0x1010/0x1018 ${back/@/0x100c} 0x1008/$there 0x101c/0x1000" \
    "0x1014 0x1004/0x1014 ${back/@/0x1004} 0x1004/$there 0x101c/0x1000"
  check_bolt "an entry into the kernel is no branch: $name" 'B 101c 1000 2' \
    'F 100c 1010 1' 'B 1010 1018 1' 'F 1004 1004 1' 'B 1004 1014 1'
  check_equal "and contradicts nothing: $name" 0 "$(grep -c contradict stderr.txt)"
done << END
shown $kernel $kernel/@
hidden 0 0/@
typed 0x1020/12 0x1024/@/11
END

# These ask for calls, and for the calls in progress.
for type in $((1 << 4)) $((1 << 11)); do
  record "branch-type=$type" '0x1020 0x1018/0x1020 0x1018/0x1020 0x101c/0x1000'
  check_exit "branch type $type leaves plain samples" 0 '1 PC sample of' \
    etm2gcda perf.data --bolt=bolt.txt
  check_equal "branch type $type shows no code of the caller" 'F 1020 1024' \
    "$(grep ^F bolt.txt | cut -d' ' -f1-3)"
done

# Without its file an image is still described, by file offset.
record cpus=1 "$one"
mv app away
check_exit "a missing image" 0 'app was not found, so its addresses are file offsets' \
  etm2gcda perf.data --ranges=ranges.txt
check "has its ranges" grep -qx "$(printf '%x-%x:1' "$offset" $((offset + 4)))" ranges.txt
check_exit "but no --afdo" 1 'afdo needs this image' etm2gcda perf.data --afdo=none
lines 'exec app' 'replay samples.txt' | must perfgen perf.data stacks
check_exit "samples that nothing maps" 0 'addresses are those at which it ran' \
  etm2gcda perf.data --ranges=ranges.txt
check "keep their addresses" grep -qx '1000-1004:1' ranges.txt
check "no failure wrote a file" test ! -e none
