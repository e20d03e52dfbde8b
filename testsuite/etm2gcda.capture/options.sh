#!/bin/bash
# What is no capture, and options that name nothing, are refused with the
# remedy.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

must etm2gcda --core=list > cores.txt
for row in m3:ETMv3 m4:ETMv3 m7:ETMv4 m55:ETMv4 r5:ETMv3 a9:PTM a53:ETMv4 \
  a710:ETE; do
  check "--core=list has $row" grep -Eq "^cortex-${row%:*} +${row#*:}$" cores.txt
done

printf '\0\0\0\0\0\0\0\0\0\0\0\x80\x01\0\x04' > trace.etm
while read -r core _; do
  etm2gcda "--core=${core^^}" --elements trace.etm > /dev/null 2>&1
  [ $? -lt 2 ] || echo "$core"
done < cores.txt > refused.txt
check_equal "each listed core is accepted" 0 "$(wc -l < refused.txt)"

check_exit "an unknown core" 2 'cortex-m99.*--core=list' \
  etm2gcda --core=cortex-m99 trace.etm
check_exit "an unknown format" 2 'morse.*frames, tpiu' \
  etm2gcda --input-format=morse trace.etm
check_exit "an unknown element type" 2 "'rang'.* range," \
  etm2gcda --elements=end,rang trace.etm
check_exit "an ELF as the input" 1 'give it with --elf' etm2gcda "$BASH"
check_exit "text as the input" 1 'text, not a capture' etm2gcda "$TEST_FILE"
case $(uname -m) in
  arm* | aarch64) ;;
  *) check_exit "an ELF that is not Arm" 1 'not an Arm' \
    etm2gcda "--elf=$BASH" trace.etm ;;
esac
