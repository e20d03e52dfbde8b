#!/bin/bash
# The images of a perf.data are found, checked and placed.

# shellcheck source=testsuite/etm2gcda.perf/common.bash
. "$(dirname "$0")/common.bash"
need jq readelf ld.lld
emu_need a64

# lld puts code after the first segment, at an address unlike its file offset.
mkdir linker && ln -s "$(command -v ld.lld)" linker/ld
lld=(-O1 -g -Blinker '-Wl,--build-id=sha1' "$HERE/programs/library.c")
must emu_build a64 libtri.so -shared -fPIC "${lld[@]}"
must emu_build a64 app -pie -DMAIN "${lld[@]}" -L. -ltri "-Wl,-rpath,$PWD"
must emu_trace a64 app run
read -r start _ offset bias _ < <(grep ' app$' run.maps)
check "the code's offset is not its address" test $((start - bias)) != $((offset))
must perf_wrap run perf.data 1M
check_counts "a PIE and its libraries" run perf.data

# With large pages, the mapping starts at the start of the file.
for page in 16384 65536; do
  build_work one 1 50 -static-pie -Blinker \
    "-Wl,--build-id=sha1,-zmax-page-size=$page"
  must emu_trace a64 one one
  must perf_wrap one perf.data 1M "page=$page"
  check_counts "pages of $page bytes" one perf.data
done

build_work two 2 50
must emu_trace a64 two two
id=$(build_id two)
# recorded PATH BUILD-ID [SETTING]: write perf.data, with two under that name.
recorded() {
  lines 'exec two' "$(perf_maps two | sed "s| two .*| $1 $2|")" \
    'strobe two.etm 1M' 'task 200 200' 'exec one' "$(perf_maps one)" \
    'strobe one.etm 1M' | must perfgen perf.data regs=two.regs "${@:3}"
}

recorded /target/bin/two "$id"
check_counts "the rest is counted without an image" one perf.data
check "which is reported with its share" \
  grep -Eq '/target/bin/two was not found, so [0-9.]+% of' stderr.txt
mkdir -p root/target/bin && cp two root/target/bin/
check_counts "--sysroot" 'one two' perf.data --sysroot=root
cp one root/target/bin/two
check_counts "a file of another build is passed over" one perf.data \
  --sysroot=root
check "with a warning" grep -q 'does not match' stderr.txt
check_exit "--elf of another build" 1 "does not match.*$id" \
  etm2gcda perf.data --elf=root/target/bin/two

recorded /target/bin/other "$id"
check_counts "--elf by build ID" 'one two' perf.data --elf=two
recorded /target/bin/two -
check_counts "--elf by name" 'one two' perf.data --elf=two
recorded /target/bin/two "$id" mmap-ids
check_exit "a mapping's own build ID is checked" 1 'does not match' \
  etm2gcda perf.data --elf=root/target/bin/two

# in_cache NAME: file two in perf's cache, and expect the total of both.
in_cache() {
  rm -rf .debug && mkdir -p ".debug/.build-id/${id:0:2}/${id:2}"
  cp two ".debug/.build-id/${id:0:2}/${id:2}/$1"
  rm -f stats.json && etm2gcda -q perf.data --stats=stats.json
  check_equal "the build-ID cache has the $1" "$(total one.counts two.counts)" \
    "$(stat_of .instructions)"
}
in_cache elf
recorded '[vdso]' "$id"
in_cache vdso

recorded "$BUILD_DIR/bin/etm2gcda" -
case $(uname -m) in
  aarch64 | arm*) ;;
  *)
    check_counts "this machine's file of that name is passed over" one perf.data
    check "as one of another machine" grep -q 'another kind of CPU' stderr.txt
    ;;
esac

recorded //anon -
check_counts "code without a file" one perf.data
