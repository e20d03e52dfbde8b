#!/bin/bash
# The example in doc/ gives the counts that its source implies, and its trace is
# that of its ELF file.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

need gcov
example=$TOP_SRCDIR/doc/example
copy_in "$example"/thermostat.* .

must etm2gcda -q --elf=thermostat.elf thermostat.etm --gcov=cov \
  --counts=counts.txt
gcov -t cov/*.gcda > report.txt

# count TEXT: print the count of the first line that has TEXT.
count() { grep -F -m1 -- "$1" report.txt | cut -d: -f1 | tr -d ' *'; }

# The heater is on for H of 500 samples, and 150 + 3 H - (500 - H) is near 200.
check_equal "samples" 500 "$(count 'n_samples++')"
check_equal "samples while heating" 139 "$(count 'room += 3')"
check_equal "samples while cooling" 361 "$(count 'room -= 1')"
check_equal "the sensor never fails" '#####' "$(count 'faulty = true')"

need qemu-system-arm arm-none-eabi-nm
must emu_trace cortex-m4 thermostat.elf run stop-at=halt
check_same "the counts are true" run.counts counts.txt
