#!/bin/bash
# The command lines of release 0.1.0's manual still work.  Those that run GNU
# parallel are in merge/many-hosts.sh.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
emu_need a64
need jq

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{c,elf,etm} .
mkdir build runs symbols
echo 'int main (void) { int n = 0; while (n < 50) n++; return 0; }' > main.c
must emu_build a64 build/main.o -c -g -ftest-coverage main.c
must emu_build a64 app build/main.o
must emu_trace a64 "$PWD/app" run
must perf_wrap run perf.data 4096
for copy in build/app.elf app.unstripped firmware.elf; do cp app $copy; done
for copy in trace trace.bin trace.etm trace.etb new.etm; do cp run.etm $copy; done
cp perf.data trace.data
must emu_decode run -q -o run1.gcda
cp run1.gcda from-target.gcda
printf '%s\n' '# A comment.' run1.gcda '' from-target.gcda > list.txt
export ANDROID_PRODUCT_OUT=$PWD

# Each line has a command, and after a bar of two strokes what it must write.
while IFS= read -r line; do
  command=${line% || *} made=${line##* || }
  [[ $command = *"$made "*"$made" ]] || rm -rf "$made"
  bash -o pipefail -c "$command" > stdout < /dev/null && [ -s "$made" ]
  check_equal "$command" 0 $?
done << 'END'
etm2gcda --elf=thermostat.elf thermostat.etm -o pmuprofile.gcda --gcov=cov || cov/thermostat.gcda
etm2gcda --elf=thermostat.elf thermostat.etm --gcov=cov || cov/thermostat.gcno
etm2gcda --elf=thermostat.elf thermostat.etm --gcov=cov --max-loss=1 || cov/thermostat.gcda
etm2gcda --elf=firmware.elf trace.bin --gcov=cov || cov
etm2gcda --elf=app run.etm --gcov=cov --prefix-map=/builds/job-17="$PWD" || cov
etm2gcda --elf=app run.etm --gcov=cov --prefix-map=.="$HOME/src/app" || cov
etm2gcda --elf=build/app.elf trace.etb --notes=build || build/main.gcda
etm2gcda --elf=app trace --afdo=app.afdo || app.afdo
etm2gcda --elf=app --image=app perf.data --afdo=app.afdo || app.afdo
etm2gcda perf.data --afdo=app.afdo || app.afdo
cat perf.data | etm2gcda -e app - || pmuprofile.gcda
etm2gcda perf.data -e app --sysroot=$ANDROID_PRODUCT_OUT/symbols --ranges=app.txt || app.txt
etm2gcda perf.data trace.data -o pmuprofile.gcda || pmuprofile.gcda
etm2gcda --elf=app trace.etm --elements || stdout
etm2gcda --elf=app trace.etm --elements=exception,timestamp || stdout
etm2gcda --elf=app trace.etm --elements=range | jq -r .symbol | uniq || stdout
etm2gcda run*.gcda -o all.gcda || all.gcda
etm2gcda all.gcda --elf=app new.etm -o all.gcda || all.gcda
etm2gcda @list.txt -o all.gcda || all.gcda
etm2gcda --elf=app all.gcda --gcov=cov --afdo=app.afdo || app.afdo
etm2gcda --elf=app.unstripped from-target.gcda -o with-lines.gcda || with-lines.gcda
cd build && gcov-dump-ext -l main.gcno main.gcda || stdout
gcov-dump-ext app.afdo || stdout
gcov-dump-ext -l app.afdo || stdout
gcov-dump-ext --top pmuprofile.gcda || stdout
gcov-dump-ext --annotate pmuprofile.gcda || stdout
gcov-dump-ext --json pmuprofile.gcda | jq -e '.images[].instructions' || stdout
END
