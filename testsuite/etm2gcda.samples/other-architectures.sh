#!/bin/bash
# The outputs that need only addresses take samples of any architecture.

# shellcheck source=testsuite/etm2gcda.samples/common.bash
. "$(dirname "$0")/common.bash"
need clang-19 ld.lld
lines '.globl _start' '.type _start, @function' '_start: inc %eax' 'call leaf' \
  'jmp _start' '.size _start, . - _start' '.type leaf, @function' 'leaf: nop' ret \
  '.size leaf, . - leaf' > app.s
must clang-19 --target=x86_64-linux-gnu -g -nostdlib -static -fuse-ld=lld \
  -Wl,--build-id,-Ttext=0x401000 app.s -o app
lines '0x401007 0x40100a/0x401007 0x401002/0x401009 0x401007/0x401000' > samples.txt
lines 'exec app' "mmap 0x401000 0x402000 0x1000 app $(build_id app)" 'replay samples.txt' \
  | must perfgen perf.data stacks

lines 'F 401000 401002 1' 'F 401009 40100a 1' 'B 401002 401009 1' \
  'B 401007 401000 1' 'B 40100a 401007 1' | sort > expected.txt
etm2gcda -q perf.data --bolt=- 2> /dev/null | cut -d' ' -f1-4 | sort > actual.txt
check_same "--bolt for x86-64" expected.txt actual.txt
for option in --afdo --llvm; do
  check_exit "$option says why it cannot" 1 "has to decode instructions" \
    etm2gcda perf.data "$option=none"
done

need perf
need_captures
public=$CAPTURES/perf/perf.data.branch-4.14

# Print "IMAGE FROM->TO:COUNT" for perf's entries, by file offset, where the
# target of a branch to another image is 0.  A count is a sum of periods over
# the mean period of all that the samples show: a place, branches and ranges.
perf script -f -i "$public" -F period,ip,dso,brstack --show-mmap-events 2> /dev/null \
  | python3 "$HERE/programs/perf-branches.py" | sort > expected.txt
must etm2gcda -q "$public" --ranges=ranges 2> /dev/null
grep -e '->' ranges.* | sed 's/^ranges\.//; s/:/ /' | sort > actual.txt
check_same "a public recording has the branches of perf script" expected.txt actual.txt
