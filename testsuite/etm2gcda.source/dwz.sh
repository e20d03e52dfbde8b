#!/bin/bash
# What dwz has moved to partial units, and to a file of its own.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc dwz llvm-dwarfdump

# Enough alike for dwz to find sharing worth its while.
for i in 1 2 3 4; do
  sed "s/^total/total$i/" lib/total.c > lib/total$i.c
done

for version in 4 5; do
  must aarch64-linux-gnu-gcc "${BARE[@]}" -O2 -gdwarf-$version -o app \
    main.c lib/total*.c scale.c
  ask_addr2line app
  source-dump units app | sort > units.txt

  cp app one
  must dwz one
  must grep -q DW_TAG_partial_unit <(llvm-dwarfdump one)
  check_stacks "partial units, DWARF $version" one

  for form in '' --dwarf-5; do
    cp app one && cp app two
    must dwz $form -m common.debug -M /usr/lib/debug/.dwz/common.debug one two
    name="a supplement, DWARF $version $form"
    check_stacks "$name" one
    check_same "$name: all functions" units.txt <(source-dump units one | sort)
  done
done

cp app one && cp app two
must dwz -m common.debug -M /usr/lib/debug/.dwz/common.debug one two
mkdir -p elsewhere/.dwz && mv common.debug elsewhere/.dwz
check_refused "a missing supplement" 'error: .*dwz.*common.debug.*--debug-dir' one
check_stacks "a supplement in --debug-dir" one -d elsewhere
cp app common.debug
check_refused "another supplement" 'error: .*common.debug: .*another build' one
