#!/bin/bash
# vmlinux is placed by its symbols, and a module as the kernel lays it out.  A
# program that is linked with the module stands in for the running system.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf
emu_need a64 a32 thumb
text=0x400000 base=0x500000

# kernel NAME ADDRESS [ARGUMENT]...: link the kernel's code at ADDRESS.
kernel() {
  build_work "$1" 1 200 "-DMODULE_ENTRY=$entry" -fno-pie -fno-toplevel-reorder \
    "-Wl,-Ttext=$2,--defsym=_text=ADDR(.text)" "${@:3}"
}

# record KERNEL-MAPPING: write perf.data.
record() {
  lines "kmap $1 $(build_id vmlinux)" \
    "kmap $base $((base + 0x4000)) 0 /lib/modules/6.1.0-test/mod.ko -" \
    'exec idle' 'mmap 0x10000 0x11000 0 //anon -' 'strobe run.etm 1M' \
    | must perfgen perf.data regs=run.regs
}

# expect LINK-ADDRESS: split the true counts between vmlinux and the module.
expect() {
  local address count
  grep -v '^#' run.counts | while read -r address count; do
    if ((address < base)); then
      printf '# vmlinux\n0x%x %d\n' $((address - text + $1)) "$count"
    else
      printf '# mod.ko\n0x%x %d\n' $((address - base)) "$count"
    fi
  done > system.counts
}

for TARGET in thumb a32 a64; do
  thumb=$([ $TARGET = thumb ] && echo 1 || echo 0)
  entry=$((base + thumb)) linked=0xc0008000
  [ $TARGET = a64 ] && linked=0xffff800008000000
  tools=$(emu_triple $TARGET)
  must emu_build $TARGET mod.ko -c -O2 -g -gz -fno-pie -fno-toplevel-reorder \
    "$HERE/programs/module.c"
  must "$tools-objcopy" --rename-section .text=.module \
    --rename-section .text.rare=.module --rename-section .init.text=.late \
    mod.ko loaded.o
  kernel system $text loaded.o \
    "-Wl,--section-start=.module=$base,--section-start=.late=0x600000"
  must emu_trace $TARGET system run

  kernel vmlinux $text
  record "$text 0x480000 $text [kernel.kallsyms]_text"
  expect $text
  check_counts "$TARGET: without a slide" system perf.data -e vmlinux -e mod.ko
  kernel vmlinux $linked
  record "$text 0xffffffffffffffff $text [kernel.kallsyms]_text"
  expect $linked
  check_counts "$TARGET: with a slide" system perf.data -e vmlinux -e mod.ko

  must etm2gcda -q perf.data -e vmlinux -e mod.ko --image=mod.ko -o mod.gcda
  rare=$(emu_symbol $TARGET system rare)
  line=$(grep -n rare-line "$HERE/programs/module.c" | cut -d: -f1)
  check_equal "$TARGET: a line of the module's second section" \
    "$(awk -v at="$(printf 0x%x $((rare & ~1)))" '$1 == at { print $2 }' \
      run.counts)" \
    "$(gcov-dump-ext --annotate mod.gcda | awk -F: -v line="$line" \
      '$2 == line { print $1 + 0 }')"
done

record "$text 0x480000 0 [kernel.kallsyms]_text"
mkdir -p root/boot root/lib/modules/6.1.0-test
mv vmlinux root/boot/vmlinux-6.1.0-test && cp mod.ko root/lib/modules/6.1.0-test
must etm2gcda -q perf.data --sysroot=root --stats=stats.json
check_equal "simpleperf's form, and --sysroot" "$(total run.counts)" \
  "$(stat_of .instructions)"

# The kernel makes room in .plt for three calls, a tail call and one more: 60
# bytes, so that .text starts at 64.
lines '.section .plt' '.byte 0' | must emu_build a64 plt.o -c -xassembler -
lines 'SECTIONS { .plt 0 : { *(.plt) } .text 0 : { *(.text) } }' > plt.lds
must aarch64-linux-gnu-ld -r -T plt.lds -o plt.ko plt.o mod.ko
must aarch64-linux-gnu-objcopy --only-keep-debug plt.ko plt.ko.debug
must aarch64-linux-gnu-objcopy -g --add-gnu-debuglink=plt.ko.debug plt.ko
lines "kmap $base 0x600000 0 /plt.ko -" "samples 9 $((base + 128)) 4" \
  | must perfgen plt.data misses > list.txt
must etm2gcda plt.data -e plt.ko -o plt.gcda 2> stderr.txt
check "a module that starts with veneers" grep -q 'KASLR' stderr.txt
check_equal "has the lines of its separate debug file" \
  "$(aarch64-linux-gnu-addr2line -e mod.ko -j .text 0x40 \
    | sed 's/.*://; s/ .*//')" \
  "$(records plt.gcda branch_mispredicts .line)"

id=0123456789abcdef
mkdir -p ".debug/.build-id/01/${id:2}"
must aarch64-linux-gnu-ld -r "--build-id=0x$id" mod.ko \
  -o ".debug/.build-id/01/${id:2}/elf"
lines "kmap $base 0x600000 0 /cached.ko $id" "samples 9 $base 4" \
  | must perfgen cached.data misses > list.txt
must etm2gcda -q cached.data --image=cached.ko -o cached.gcda
check_equal "a module from the build-ID cache" \
  "$(aarch64-linux-gnu-addr2line -e mod.ko -j .text 0 | sed 's/.*://')" \
  "$(records cached.gcda branch_mispredicts .line)"

# Without the kernel, the module's calls to it lead nowhere.
must etm2gcda -q perf.data -e mod.ko --counts=alone.counts --stats=stats.json \
  2> stderr.txt
add_up system.counts > true.txt
check_equal "a module alone contradicts nothing" 0 \
  "$(stat_of .segments_retracted)"
add_up alone.counts > alone.txt
grep ^mod.ko true.txt > module.txt
check_same "and has its true counts" module.txt alone.txt
mv system vmlinux
check_exit "another kernel" 1 'does not match' etm2gcda perf.data -e vmlinux
