#!/bin/bash
# Functions are found under the names that the compiler looks for.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need jq aarch64-linux-gnu-g++

trace_twins a64
check_exit "a clash of static functions is reported" 0 \
  'same name, such as twin in .*cold-twin.c' emu_decode twins --afdo=twins.afdo
must use_profile aarch64-linux-gnu-gcc twins.afdo "$HERE/programs/hot-twin.c"
check_equal "the hotter one has its own counts" 800 "$(block_count in_hot)"
check_equal "lines from an #include have theirs" 200 \
  "$(block_count in_included)"
must emu_decode twins -q --afdo=twins.afdo --gcc=16
check_equal "version 3 has both, with their files" \
  "hot-twin.c 800,cold-twin.c 40" \
  "$(afdo_query twins.afdo '[.functions[] | select(.name | startswith("twin"))
       | "\(.file | sub(".*/"; "")) \(.head_count)"] | join(",")')"

must emu_build a64 classes -O2 -g "$HERE/programs/classes.cc"
must emu_trace a64 classes classes
must emu_decode classes -q --afdo=classes.afdo
must use_profile aarch64-linux-gnu-g++ classes.afdo "$HERE/programs/classes.cc"
body_of main use.afdo > main.txt
check_equal "C++: a function in an unnamed namespace" 150 \
  "$(block_count in_local)"
check_equal "C++: a function with an asm label" 60 "$(block_count in_label)"
mv main.txt use.afdo
check_equal "C++: an inlined constructor" 200 "$(block_count in_constructor)"
check_equal "C++: an inlined lambda" 120 "$(block_count in_lambda)"
check_equal "C++: the code after a lambda" 100 "$(block_count after_lambda)"

trace_outlined
must emu_decode outlined -q --afdo=outlined.afdo
must use_profile aarch64-linux-gnu-gcc outlined.afdo "$HERE/programs/outlined.c" -fopenmp
check_equal "an OpenMP region and a nested function have their counts" "1000 100 200" \
  "$(block_count in_region) $(block_count in_tenth) $(block_count in_nested)"
must emu_decode outlined -q --afdo=outlined.afdo --gcc=16
check_equal "version 3 has their whole names" "main._omp_fn.0 nested.0" \
  "$(afdo_query outlined.afdo '[.functions[].name | select(contains("."))] | join(" ")')"
