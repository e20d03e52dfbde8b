#!/bin/bash
# --annotate and --top give each line the count that gcov finds in what --gcov
# writes, and each function the instructions that the emulator ran in it.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need a64
need gcov aarch64-linux-gnu-g++
mkdir src && copy_in "$HERE/programs/hot.cc" src

# Print the lines that have a count, from gcov's layout.
counted() { awk -F: '$1 ~ /[0-9#]/ { sub(/\*/, "", $1); print $1 + 0, $2 + 0 }'; }
annotated() { gcov-dump-ext --annotate --include=hot.cc "$@" p.gcda | counted; }

# run FLAG...: write p.gcda, and gcov's counts in expected.txt.
run() {
  must emu_build a64 app -g "$@" src/hot.cc
  must emu_trace a64 app run
  rm -rf cov
  must emu_decode run -q -o p.gcda --gcov=cov --prefix-map=/elsewhere="$PWD"
  gcov -t cov/hot.gcda | counted > expected.txt
}

run -O0 "-fdebug-prefix-map=$PWD=/elsewhere"
annotated > actual.txt
check_same "-O0, without the prefix map that etm2gcda had" expected.txt actual.txt
run -O2
annotated > actual.txt
check_same "-O2" expected.txt actual.txt

must gcov-dump-ext --top=100 --include=hot.cc p.gcda > top.txt
check_equal "--top has the same counts" "$(grep -v '^0 ' expected.txt | sort)" \
  "$(sed -En 's/^ *([0-9]+)  .*hot.cc:([0-9]+):.*/\1 \2/p' top.txt | sort)"

# instructions_in SYMBOL: print how many the emulator ran.
instructions_in() {
  local start size addr count sum=0
  read -r start size _ < <(aarch64-linux-gnu-nm -S app | grep " $1\$")
  while read -r addr count; do
    ((addr >= 16#$start && addr < 16#$start + 16#$size)) && ((sum += count))
  done < <(grep '^0x' run.counts)
  echo $sum
}
weigh=$(instructions_in _ZN6shapes5weighEPKii)
check_equal "functions are ranked, and demangled" \
  "$weigh shapes::weigh(int const*, int),$(instructions_in main) main" \
  "$(sed -En 's/^ *([0-9]+) .*%  app +/\1 /p' top.txt | paste -sd,)"
check_equal "a share is of the whole run" \
  "$(awk -v n="$weigh" -v all="$(emu_total run.counts)" \
    'BEGIN { printf "%.2f%%", 100 * n / all }')" \
  "$(awk '/shapes::weigh\(/ && /%/ { print $2 }' top.txt)"

mv app moved
check_exit "without the ELF file there is a warning" 0 'warning: .*busiest' \
  gcov-dump-ext --annotate --top --include=hot.cc p.gcda
check "the source says what its counts are" grep -q 'Counts:.*not coverage' stdout.txt
check "and so does the ranking" grep -q '^  busiest insn  source' stdout.txt
check "those are other counts" test "$(annotated 2> /dev/null)" != "$(< expected.txt)"
annotated --elf=moved > actual.txt
check_same "--elf finds a file that has moved" expected.txt actual.txt
mkdir -p "root/$PWD" && cp moved "root/$PWD/app" && cp moved root/app
annotated --sysroot=root > actual.txt
check_same "and so does --sysroot" expected.txt actual.txt
mkdir kept && cp moved kept/app && gzip < p.gcda > kept/p.gcda.gz
gcov-dump-ext --annotate --include=hot.cc kept/p.gcda.gz | counted > actual.txt
check_same "a compressed profile is kept with its ELF file" expected.txt actual.txt
must emu_build a64 app -g -O1 src/hot.cc
check_exit "another build is refused" 1 'app.*build' \
  gcov-dump-ext --top --elf=app p.gcda

# Labels do not part a function, even those that TI's compiler calls functions.
cat > labels.S << 'END'
	.global	main
	.type	main, %function
	.type	"$C$L1", %function
main:	mov	x0, #5000
again:	sub	x0, x0, #1
"$C$L1": cbnz	x0, again
	ret
END
must emu_build a64 labels labels.S
must emu_trace a64 labels run
must emu_decode run -q -o p.gcda
check_equal "a function without a size" "10002 main" \
  "$(gcov-dump-ext --top=1 p.gcda | awk '/%  labels/ { print $1, $4 }')"

# Escapes in the names of a file and of a function, and in a line of source.
name=$'e\e[2J\xc2\x9b.c'
printf 'int main (void) { return 0; } /* \e]0;x\a \xc2\x9b */\n' > "$name"
must emu_build a64 odd -g "$name"
must aarch64-linux-gnu-objcopy --redefine-sym $'main=m\e[2J' odd $'o\e[2J'
must emu_trace a64 $'o\e[2J' run
must emu_decode run -q -o $'p\e.gcda'
for view in -l --json --annotate --top=1000; do
  gcov-dump-ext $view $'p\e.gcda' > view.txt 2>&1
  must grep -q '\[2J' view.txt
  check_equal "$view prints no control character" 0 \
    "$(grep -ac $'[\e\a\x9b]' view.txt)"
done
