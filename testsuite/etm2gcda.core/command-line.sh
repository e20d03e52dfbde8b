#!/bin/bash
# Misuse exits 2, and the help, the man page and the completion know the same
# options.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

copy_in "$TOP_SRCDIR"/doc/example/thermostat.{elf,etm} .
run=(etm2gcda --elf=thermostat.elf thermostat.etm)

check_exit "no input" 2 'no input' etm2gcda --elf=thermostat.elf
while read -r option message; do
  check_exit "misuse: $option" 2 "$message" "${run[@]}" "$option"
done << 'END'
--nonsense unknown
-Z unknown option -Z
--gcov needs a value
--gcov= expected a value
-j0 number of threads
-j2x number of threads
--engine=fast auto or opencsd
--trace-id=128 0 to 0x7f
--trace-id=-1 0 to 0x7f
--reg=TRCIDR0 NAME=VALUE
--reg=NOSUCH=1 TRCCONFIGR
--reg=TRCIDR0=0x100000000 32-bit
--gcc=8 from 9 on
--gcc=12. from 9 on
--max-loss=101 percentage
--max-loss=nan percentage
--prefix-map=old OLD=NEW
--bin=file FILE@ADDRESS
--copy=1+2 FROM.SIZE@TO
--core=pentium pentium
--input-format=jpeg frames
--elements=nonsense range
--instructions needs --elements
END
check_exit "an output twice" 2 'twice' "${run[@]}" -o a -o b
check_exit "two outputs on standard output" 2 'only one' "${run[@]}" --stats=- --counts=-
check "misuse writes nothing" test ! -e pmuprofile.gcda

must "${run[@]}" -q --counts=once.txt
check "an output turns the default off" test ! -e pmuprofile.gcda
check_exit "a summary" 0 'instructions in 1 image' "${run[@]}"
check "the default output" test -s pmuprofile.gcda
check_equal "-q is silent" 0 "$("${run[@]}" -q 2>&1 | wc -c)"

cp thermostat.etm 'a b@1.etm'
cp thermostat.elf 'app@2'
printf '\357\273\277thermostat.etm\r\n\r\n# a comment\r\na b@1.etm' > list
must etm2gcda -q --elf=thermostat.elf @list - --counts=thrice.txt < thermostat.etm
awk '/^0x/ { $2 *= 3 } 1' once.txt > expected.txt
check_same "a list and standard input add up" expected.txt thrice.txt
check_equal "an @ in a file's name" "$(tail -n +2 once.txt)" \
  "$(etm2gcda -q --elf=app@2 thermostat.etm --counts=- | tail -n +2)"
check_exit "a list that is no text" 1 'not a list' etm2gcda @thermostat.elf

check_exit "--image that matches nothing" 1 'no image that --image' "${run[@]}" --image='lib*'
check_equal "--image" "$(cat once.txt)" "$("${run[@]}" -q --image='thermo*' --counts=-)"

options_of() { grep -oE -- '--[a-z][a-z-]+' | sort -u; }
for tool in etm2gcda gcov-dump-ext; do
  $tool --help | options_of > help.txt
  sed 's/\\-/-/g' "$TOP_SRCDIR/doc/$tool.1" | grep -A1 '^\.TP' | options_of > man.txt
  check_same "$tool: the man page has the options of --help" help.txt man.txt
  check "$tool: --version" grep -qE "^$tool.* [0-9]+\.[0-9]+" <($tool --version)
done

# shellcheck source=build-aux/completion.bash
. "$TOP_SRCDIR/build-aux/completion.bash"
completed() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _etm2gcda_complete "$1"
  echo "${COMPREPLY[*]}"
}
check_equal "completion of an option" '--gcc= --gcov=' "$(completed etm2gcda --gc)"
check_equal "completion of a core" 'cortex-m7' "$(completed etm2gcda --core = cortex-m7)"
check_equal "completion for gcov-dump-ext" '--json' "$(completed gcov-dump-ext --js)"
