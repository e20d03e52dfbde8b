#!/bin/bash
# A snapshot gives the true counts however its ini files are spelled, and a
# broken one is refused with the file and the cause.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

emu_need a64

must emu_build a64 app -g "$HERE/../etm2gcda.decode/programs/loop.S"
must emu_trace a64 app run sync=500
must wrap-trace frames itm=1 0x22:run.etm > frames.bin
must emu_snapshot a64 run clean frames.bin 0x22
grep -v '^#' run.counts > truth.txt

# edit SCRIPT: make the snapshot "snap", with sed's SCRIPT run on its ini files.
edit() { rm -rf snap && cp -r clean snap && sed -Ei "$1" snap/*.ini; }

# exact NAME [ARGUMENT]...
exact() {
  local name=$1
  shift
  etm2gcda -q --counts=- "${@:-snap}" 2> errors.txt | grep -v '^#' > counts.txt
  check_same "$name" truth.txt counts.txt
}

while read -r name script; do
  edit "$script"
  [ -z "$script" ] || ! diff -rq clean snap > /dev/null || fail "$name: edits"
  exact "$name"
done << 'EOF'
unchanged
CRLF s/$/\r/
byte-order-mark 1s/^/\xef\xbb\xbf/
upper-case s/.*/\U&/
lower-case s/.*/\L&/
spaces s/=/ \t= /; s/^/  /; s/$/ /
comments s/^\[/; one\n# two = (x\n[/; s/^format.*/& ; three/
inline-comments s/^(type|buffers)=.*/&  # four/
quotes s/=(.*)/="\1"/
register-suffixes s/^(TRC[A-Z0-9]*)=/\1(id:0x1f,size:32)=/
decimal s/^TRCTRACEIDR=.*/TRCTRACEIDR=034/
dump-names s/^\[dump/[dump.a_name_that_is_far_longer_than_those_that_tools_usually_write_/
trailing-comma s/^buffers=.*/& ,/
backslashes s/^file=/&.\\/
long-lines s,^file=,&./././././././././.,; s,=(\./)+\.,&/&/&/&/&/&/&/&/&/&/&/&/,; s,/=,/,g
missing-device s/^device1=.*/&\ndevice7=absent.ini/
missing-dump s/^\[dump1\]/[dump0]\nfile=absent\naddress=0\n&/
other-sections s/^\[trace\]/[clusters]\ncluster 0=cpu_0\n&/
no-source-buffers /^ETM_0=/d
unknown-core s/^type=Cortex.*/type=ARM-AA64/
no-registers /^TRC(IDR|CONFIGR)/d
EOF

edit ''
exact "the index as the input" snap/snapshot.ini
exact "another of its files as the input" snap/trace.ini
for file in snap/*.ini; do printf %s "$(cat "$file")" > "$file"; done
exact "no final newline"
sed -zi 's/\n/\r/g' snap/*.ini
exact "lines that end in CR"

edit 's/^file=trace.bin/file=a.bin, b.bin/'
head -c 1001 frames.bin > snap/a.bin
tail -c +1002 frames.bin > snap/b.bin
exact "a buffer in two files"

edit ''
must wrap-trace frames 0x22:run.etm 0x23:run.etm > snap/trace.bin
check_exit "trace of no known source is a warning" 0 'warning.*ID 0x23' \
  etm2gcda -q snap --counts=counts.txt

edit 's/^file=dump1.bin/&\noffset=5/'
{ printf 12345 && cat clean/dump1.bin; } > snap/dump1.bin
exact "a dump at an offset"

# The run is at EL0, non-secure.
address=$(sed -n 's/^address=//p' clean/cpu.ini | head -n 1)
edit "s/^\[dump1\]/[dump0]\nfile=zeros\naddress=$address\nspace=EL3\n&\nspace=N/"
head -c 1000000 /dev/zero > snap/zeros
exact "dumps of two spaces at one address"

edit ''
cp snap/trace.bin snap/dump1.bin
must etm2gcda -q --elf=app snap --counts=counts.txt 2> /dev/null
check_same "an ELF takes the place of a dump" run.counts counts.txt

edit ''
rm snap/{snapshot,cpu,etm}.ini
printf '%s\n' '[trace]' metadata=trace.ini > snap/contents.ini
exact "a dump of trace alone" snap --elf=app

while IFS='|' read -r name script pattern; do
  edit "$script"
  check_exit "$name" 1 "$pattern" etm2gcda snap --counts=none.txt
done << 'EOF'
a bad number|s/^address=.*/address=12q/|cpu.ini: line [0-9]+: address
a bad line|s/^\[regs\]/regs/|cpu.ini: line 5
a dump without an address|/^address/d|cpu.ini: .dump1. needs
a missing buffer|s/trace.bin/absent.bin/|absent.bin: .*missing
an unknown format|s/=coresight/=morse/|trace.ini: .*'morse'
no metadata|/^metadata/d|snapshot.ini: .*without trace
another trace ID|s/=0x22/=0x23/|0x22 .*no such source
EOF
check_exit "a folder that is no snapshot" 1 'not a snapshot' etm2gcda .
check "no failure wrote anything" test ! -e none.txt
