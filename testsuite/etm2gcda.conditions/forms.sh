#!/bin/bash
# At -O0, each form of decision has the outcomes that GCC's own instrumentation
# finds, for every instruction set.  gcc-versions.sh checks the expected files.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.conditions/conditions.bash
. "$HERE/conditions.bash"

emu_need a64 a32 cortex-m0 cortex-m4
need aarch64-linux-gnu-g++

# agrees TARGET SOURCE OPTION...
agrees() {
  must emu_build "$1" app -O0 -g "$HERE/programs/$2"
  must emu_trace "$1" app run start-at=main "${@:3}"
  conditions run "--include=*/$2" > found.txt
  check_same "$*" "$HERE/programs/$2.expected" found.txt
}

agrees a32 forms.c protocol=ptm return-stack
agrees cortex-m0 forms.c
agrees cortex-m4 forms.c protocol=etmv3 sync=64
agrees a64 forms.c return-stack untidy sync=64
check_equal "the figures are those of the listing" \
  "$(awk '{ all += 2 * $2; $1 = $2 = ""; missing += gsub(/[0-9]+/, "") }
      END { print all, all - missing, 0 }' found.txt)" \
  "$(figure total) $(figure covered) $(figure undecided)"
check_exit "an older gcov is refused" 1 'needs the gcov of GCC 14' \
  emu_decode run --conditions --gcov=old --gcc=12.2
agrees a64 forms.cc
