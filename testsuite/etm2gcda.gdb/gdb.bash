# shellcheck shell=bash
# What the tests of the GDB script share.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need gdb-multiarch python3
export PYTHONDONTWRITEBYTECODE=1
export PROGRAM=$HERE/../etm2gcda.decode/programs/mixed.c

# debug 'BOARD PREFIX OPTION...' COMMAND...: run the COMMANDs in GDB, connected
# to that board of board.py.  All that GDB prints goes to gdb.txt.
debug() {
  local command
  local -a commands=()
  for command in "${@:2}"; do commands+=(-ex "$command"); done
  rm -rf refused.txt capture pins.bin
  gdb-multiarch -nx -batch app -ex "source $TOP_SRCDIR/gdb/etm2gcda-gdb.py" \
    -ex "target remote | python3 '$HERE/board.py' $1" "${commands[@]}" \
    -ex disconnect > gdb.txt 2>&1
}

# check_says NAME PATTERN: GDB printed PATTERN, and the board refused nothing.
check_says() {
  if grep -Eq -- "$2" gdb.txt && [ ! -e refused.txt ]; then
    pass "$1"
  else
    cat gdb.txt refused.txt
    fail "$1"
  fi
}

# check_counts NAME EXPECTED: with no option, the capture has these counts.
check_counts() {
  rm -f counts.txt
  etm2gcda -q --elf=app capture --counts=counts.txt
  check_same "$1" "$2" counts.txt
}

# check_whole NAME PREFIX: the capture is said to be whole, and gives the counts
# and the coverage of the emulator's run PREFIX.
check_whole() {
  check_says "$1: it is said to be whole" 'Saved .*the whole run'
  check_counts "$1: the counts are true" "$2.counts"
  rm -rf expected actual
  must emu_decode "$2" -q --include='*mixed.c' --gcov=expected
  must etm2gcda -q --elf=app capture --include='*mixed.c' --gcov=actual
  check "$1: the report is the bare trace's" diff -r expected actual
}

# check_partial NAME PREFIX: the capture is said to be partial, and marks
# nothing that did not run in PREFIX.
check_partial() {
  local never excess kept
  check_says "$1: it is said to be partial" 'THE CAPTURE IS PARTIAL'
  must etm2gcda -q --elf=app capture --counts=counts.txt
  read -r never excess kept < <(emu_compare "$2.counts" counts.txt)
  check_equal "$1: no count is too high" '0 0' "$never $excess"
  check "$1: it has a part of the run" test "$kept" != 0.0 -a "$kept" != 100.0
}

# check_refuses NAME PATTERN: the board refused an access for this reason.
check_refuses() { check "$1" grep -Eq -- "$2" refused.txt; }

# poke ADDRESS VALUE: print the command that writes a register.
poke() { echo "set *(unsigned *) $1 = $2"; }
# shellcheck disable=SC2034 # The tests use it.
UNLOCK=0xc5acce55
