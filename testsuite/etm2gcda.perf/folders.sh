#!/bin/bash
# The folders of "perf record --kcore" and "--threads", and the other copies of
# code that differ from their files: a patched vDSO, and compressed modules.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf xz zstd gzip
emu_need a64
text=0x400000 id=0123456789abcdef0123456789abcdef01234567

# link NAME ADDRESS [ARGUMENT]...: link programs/patched.S at ADDRESS.
link() {
  must emu_build a64 "$1" -g -nostdlib "$HERE/programs/patched.S" \
    "-Wl,-Ttext=$2,--defsym=_text=ADDR(.text),--build-id=0x$id" "${@:3}"
}
link running $text -DPATCHED
must emu_trace a64 running run
# as IMAGE SHIFT: write IMAGE.counts, the true counts at addresses moved so.
as() {
  local address count
  grep -v '^#' run.counts | while read -r address count; do
    printf '# %s\n0x%x %d\n' "$1" $((address + $2)) "$count"
  done > "$1.counts"
}

linked=0xffff800008000000
link vmlinux $linked
mkdir -p perf.data/kcore_dir
lines "kmap $text 0x480000 $text [kernel.kallsyms]_text $id" 'exec idle' \
  'mmap 0x10000 0x11000 0 //anon -' 'strobe run.etm 1M' \
  | must perfgen perf.data/data regs=run.regs
check_exit "vmlinux alone contradicts the trace" 1 'contradict' \
  etm2gcda perf.data -e vmlinux

# Like the real one, this kcore has program headers and nothing else.
must aarch64-linux-gnu-objcopy -R .note.gnu.build-id --strip-all running kcore 2> /dev/null
python3 - << 'END' || fail "set-up of kcore"
data = bytearray(open("kcore", "rb").read())
data[16], data[40:48], data[60:64] = 4, bytes(8), bytes(4)
open("perf.data/kcore_dir/kcore", "wb").write(data)
END
as vmlinux $((linked - text))
for engine in auto opencsd; do
  check_counts "$engine: kcore gives the code of vmlinux" vmlinux perf.data \
    -e vmlinux "--engine=$engine"
done
check_counts "the file in the folder will do" vmlinux perf.data/data -e vmlinux
must etm2gcda -q perf.data -e vmlinux -o kernel.gcda
check_counts "the trace profile is of vmlinux" vmlinux kernel.gcda
as kcore 0
rm vmlinux
check_counts "kcore alone" kcore perf.data
link vmlinux $linked -DSHIFTED
check_counts "another vmlinux is passed over" kcore perf.data -e vmlinux
check "with a warning" grep -q 'vmlinux is not the code that' stderr.txt
link vmlinux $linked
truncate -s 100 perf.data/kcore_dir/kcore
check_exit "a cut kcore is named" 1 'warning: .*kcore.*is cut' \
  etm2gcda perf.data -e vmlinux

link vdso.so.dbg $text
lines 'exec app' "$(perf_maps run | sed 's/ running / [vdso] /')" \
  'strobe run.etm 1M' | must perfgen vdso.data regs=run.regs
mkdir -p ".debug/.build-id/01/${id:2}"
cp running ".debug/.build-id/01/${id:2}/vdso"
as vdso.so.dbg 0
check_counts "a build tree's vDSO has the code of perf's copy" vdso.so.dbg \
  vdso.data -e vdso.so.dbg

must emu_build a64 mod.ko -c -g -DPATCHED "$HERE/programs/patched.S"
mkdir -p root/lib
for packer in xz:xz zstd:zst gzip:gz; do
  name=mod.ko.${packer#*:}
  rm -f root/lib/* && "${packer%:*}" < mod.ko > "root/lib/$name"
  as "$name" $((-text))
  for recorded in "$name" mod.ko; do
    lines "kmap $text 0x480000 0 /lib/$recorded -" 'exec idle' \
      'mmap 0x10000 0x11000 0 //anon -' 'strobe run.etm 1M' \
      | must perfgen module.data regs=run.regs
    check_counts "$name, recorded as $recorded" "$name" module.data --sysroot=root
  done
done

# The mapping is in the last file, and the samples in those before it.
mkdir threads
lines 'cpu 2' 'exec running' "$(perf_maps run)" 'cpu 0' "samples 90 $text 64" \
  'cpu 1' "samples 60 $text 64" \
  | must perfgen threads/data threads cpus=3 misses > list.txt
check_records "--threads" list.txt threads --image=running
cp threads/data alone.data
check_exit "its first file alone" 1 'give the whole folder' etm2gcda alone.data
need perf
check_equal "perf reads that folder" 150 "$(perf_script threads -F ip | wc -l)"
