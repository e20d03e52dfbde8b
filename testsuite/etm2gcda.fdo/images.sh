#!/bin/bash
# Which images get a profile, and what an address in the text forms is.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64 thumb
need jq
programs=$HERE/programs

must emu_build a64 libcold.so -O2 -g -shared -fPIC "$programs/cold-twin.c"
must emu_build a64 app -O2 -g -pie "$programs/hot-twin.c" -L. -lcold \
  "-Wl,-rpath,$PWD"
must emu_trace a64 ./app run
check_exit "several images get a file each" 0 'p.afdo.libcold.so is for' \
  emu_decode run --afdo=p.afdo
check "an image without debug information is named" \
  grep -q 'libc.so.6 is left out' stderr.txt
check_equal "the summary names the files that were written" \
  "p.afdo.app p.afdo.libcold.so" "$(sed -n 's/.*: wrote //p' stderr.txt | sort | paste -sd' ')"
check_equal "those are the files" "p.afdo.app p.afdo.libcold.so" \
  "$(echo p.afdo*)"
check_equal "each has its own counts" "800 40" "$(for file in p.afdo.*; do
  afdo_query "$file" 'named("twin").head_count'
done | paste -sd' ')"
must emu_decode run -q --afdo=one.afdo --image=libcold.so
check_same "--image chooses one" p.afdo.libcold.so one.afdo
check_exit "standard output takes one" 1 'choose it with --image' \
  emu_decode run --bolt=-

for option in --afdo --llvm; do
  check_exit "$option without debug information fails" 1 \
    'libc.so.6: .*debug information' \
    emu_decode run "$option=none" --gcc=12 --image=libc.so.6
done
echo 'int idle (void) { return 0; }' > idle.c
must emu_build a64 idle.o -g -c idle.c
must emu_build a64 bare -O2 "$programs/feedback.c" idle.o
must emu_trace a64 bare bare
check_exit "so does a profile that would be empty" 1 \
  'bare: .*would be empty; rebuild it with -g' emu_decode bare --afdo=none
check "and no file is left" test ! -e none

# Expand the ranges over the instructions that ran, to get their counts back.
must emu_build thumb thumb -O2 "$programs/feedback.c"
must emu_trace thumb thumb thumb
must emu_decode thumb -q --bolt=bolt.txt --ranges=ranges.txt
python3 - > expanded.txt << 'EOF'
counts = {int(line.split()[0], 16): 0
          for line in open("thumb.counts") if line.startswith("0x")}
for line in open("bolt.txt"):
    if line.startswith("F"):
        _, first, last, count = line.split()
        assert int(last, 16) in counts
        for address in range(int(first, 16), int(last, 16) + 1):
            if address in counts:
                counts[address] += int(count)
for address, count in counts.items():
    print(hex(address), count)
EOF
grep ^0x thumb.counts > true.txt
check_same "Thumb ranges end at their last instruction" true.txt expanded.txt
read -r _ first _ < bolt.txt
base=$(readelf -lW thumb | awk '$1 == "LOAD" { print $3; exit }')
check_equal "--ranges has file offsets" "$(printf %x $((0x$first - base)))" \
  "$(sed -n '2s/-.*//p' ranges.txt)"
