#!/bin/bash
# A full disk, a closed pipe or a signal leaves earlier outputs whole.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{elf,etm} .
mkdir out
run=(etm2gcda -q --elf=thermostat.elf -o out/profile.gcda --gcov=out/cov --gcc=12.2)
must "${run[@]}" thermostat.etm --counts=out/counts.txt
cp -r out earlier
# Each later run has the trace twice, so its outputs would differ.
run+=(thermostat.etm thermostat.etm)

check_exit "a full disk" 1 '/dev/full: cannot write: No space' "${run[@]}" --stats=/dev/full
check "after a full disk" diff -r earlier out

small_files() (
  ulimit -f 1
  "$@"
)
check_exit "a file that cannot grow" 1 'cannot write' small_files "${run[@]}"
check "after a file that cannot grow" diff -r earlier out

check_exit "a missing folder" 1 'nowhere/stats: cannot write' "${run[@]}" --stats=nowhere/stats
check_exit "one name twice" 1 'two outputs' "${run[@]}" --stats=out/profile.gcda
check_exit "a new file under two spellings" 1 'two outputs' "${run[@]}" \
  --stats=out/new.txt --counts=./out//new.txt
check_exit "a new folder" 1 'cannot write' etm2gcda --elf=thermostat.elf thermostat.etm \
  --gcov=out/new/deep --gcc=12.2 --stats=/dev/full
check "after those" diff -r earlier out

mkfifo pipe
exec 3<> pipe
exec 4> pipe 3<&-
"${run[@]}" --counts=- >&4 2> /dev/null
check "a closed pipe fails" test $? != 0
exec 4>&-
check "after a closed pipe" diff -r earlier out

# A pipe without a reader stops the run with every other output staged.
staged() { compgen -G 'out/.etm2gcda-*' > /dev/null; }
for signal in INT TERM KILL; do
  set -m
  "${run[@]}" --stats=pipe 2> /dev/null &
  set +m
  for _ in {1..600}; do
    staged && break
    sleep 0.05
  done
  check "SIG$signal: outputs are staged" staged
  kill -$signal $!
  wait $! 2> /dev/null
  status=$?
  check_equal "SIG$signal ends the run" $((128 + $(kill -l $signal))) $status
  [ $signal = KILL ] && find out -name '.etm2gcda-*' -delete
  check "after SIG$signal" diff -r earlier out
done

for input in thermostat.etm thermostat.elf; do
  check_exit "an output named as $input" 1 'overwrite this input' "${run[@]}" --counts=./$input
  check "$input is whole" cmp "$TOP_SRCDIR/doc/example/$input" $input
done

check_exit "a profile is replaced only by a profile" 1 'overwrite this input' \
  etm2gcda out/profile.gcda --counts=out/profile.gcda

ln -s out/counts.txt link.txt
chmod 600 out/counts.txt
must "${run[@]}" --counts=link.txt
check "a symbolic link stays one" test -L link.txt
check_equal "its target is replaced, and keeps its mode" '600 differs' \
  "$(stat -c %a out/counts.txt) $(cmp -s {earlier,out}/counts.txt || echo differs)"
