#!/bin/bash
# An ordinary slip of the hand loses nothing, and is reported early.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
need jq gzip zstd xz arm-none-eabi-strip

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{c,elf,etm} .
run=(etm2gcda --elf=thermostat.elf)
# The emulator counted this many instructions when it made the example.
ONCE=19968
instructions() { "${run[@]}" -q "$@" --stats=- | jq .instructions; }

# Files that this run does not read.
cp thermostat.etm other.etm
cp thermostat.elf other
cp thermostat.c no-suffix
printf '#include <stdio.h>\n' >> no-suffix
gzip -k other.etm
arm-none-eabi-objcopy -O ihex thermostat.elf firmware
for file in other.etm other.etm.gz other thermostat.c no-suffix firmware; do
  cp $file before
  for option in --counts --output; do
    check_exit "$option over $file" 1 "$file: an output would overwrite" \
      "${run[@]}" thermostat.etm $option $file
  done
  check "$file is whole" cmp before $file
done
ln -s other.etm link
check_exit "through a link" 1 overwrite "${run[@]}" thermostat.etm --stats=link
echo thermostat.etm > list
check_exit "over the list of inputs" 1 overwrite "${run[@]}" @list --counts=list

: > empty
echo placeholder > text
for option in output afdo llvm bolt ranges counts stats; do
  for file in empty text; do
    check "--$option over the file $file, which the last output wrote" \
      "${run[@]}" -q thermostat.etm --$option=$file
  done
done

# The stream never sends a byte, so only an early check can end the run.
mkfifo silent
exec 3<> silent
arm-none-eabi-strip -o stripped.elf thermostat.elf
early() { check_exit "early: $1" 1 "$2" timeout -s KILL 60 etm2gcda silent "${@:3}"; }
early "a missing folder" 'cannot write' -e thermostat.elf -o absent/x.gcda
early "a folder below a file" 'cannot make' -e thermostat.elf --gcov=text/cov
early "a missing folder of notes" 'absent: No such' -e thermostat.elf --notes=absent
early "a missing input" 'absent.etm: No such' -e thermostat.elf absent.etm
early "no debug information" 'debug information' -e stripped.elf --gcov=cov
early "one name twice" 'two outputs' -e thermostat.elf --counts=a --stats=./a
exec 3>&-
check "a file in an output folder" "${run[@]}" -q thermostat.etm --gcov=new --stats=new/stats

for packer in gzip zstd xz; do
  $packer -c thermostat.etm > packed
  check_equal "$packer" $ONCE "$(instructions packed)"
  check_equal "$packer, twice through a pipe" $((2 * ONCE)) "$(cat packed packed | instructions -)"
  head -c -9 packed > short
  check_exit "$packer, cut" 1 "compressed with $packer, and cut" "${run[@]}" short
  { head -c 40 packed && printf 'damage' && tail -c +47 packed; } > damaged
  check_exit "$packer, damaged" 1 "compressed with $packer" "${run[@]}" damaged
done
must "${run[@]}" -q thermostat.etm -o profile
check_equal "a compressed trace profile" $ONCE "$(gzip < profile | instructions -)"

printf ' thermostat.etm \t\r\n' > blanks
check_equal "blanks around a listed path" $ONCE "$(instructions @blanks)"
check_exit "an input twice" 0 'more than once' "${run[@]}" thermostat.etm ./thermostat.etm
check_exit "--include without coverage" 0 'warning: --include has no effect' \
  "${run[@]}" thermostat.etm --include='*.c' --counts=text
check_exit "--core on a profile" 0 'warning: --core has no effect' \
  "${run[@]}" profile --core=cortex-m4 --counts=text
check_exit "--every on a file" 0 'warning: --every has no effect' "${run[@]}" thermostat.etm --every=1
