# shellcheck shell=bash
# Comparing gcov-dump-ext with a release's own gcov-dump.

# build_c GCC [FLAG]...: make counters.gcno and counters.gcda.
build_c() {
  must "$@" -ftest-coverage -fprofile-generate -c "$HERE/programs/counters.c"
  must "$1" -fprofile-generate -o counters counters.o
  must ./counters
}

# build_cxx G++: make the notes and data of the units "one" and "two".
build_cxx() {
  local source=$HERE/programs/templates.cc
  must "$1" --coverage -DMAIN -c -o one.o "$source"
  must "$1" --coverage -c -o two.o "$source"
  must "$1" --coverage -o templates one.o two.o
  must ./templates
}

# compare_dumps NAME GCOV-DUMP FILTER OPTION...: with each OPTION, which may be
# empty, both print the same of the files here, once through the sed script
# FILTER.
compare_dumps() {
  local option
  for option in "${@:4}"; do
    "$2" ${option:+"$option"} ./*.gcno ./*.gcda | sed -E "$3" > expected.txt
    must gcov-dump-ext ${option:+"$option"} ./*.gcno ./*.gcda > listing.txt
    sed -E "$3" listing.txt > actual.txt
    check_same "$1 with ${option:-no option}" expected.txt actual.txt
  done
}
