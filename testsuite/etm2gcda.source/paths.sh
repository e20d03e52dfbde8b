#!/bin/bash
# Paths are normalised, and put through the prefix maps.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc

# files OPTION...: print the files of the unit's own name and of its code.
files() {
  code_addresses app | source-dump "$@" lines app | sed -n 's/:[1-9].*//p' \
    | sort -u | xargs
}
build() {
  must aarch64-linux-gnu-gcc -shared -nostdlib -O1 -g -o app "$@" ./lib//total.c
}

for version in 4 5; do
  build -gdwarf-$version
  check_equal "absolute, DWARF $version" \
    "$PWD/include/shared.h $PWD/lib/total.c" "$(files)"
  build -gdwarf-$version -fdebug-prefix-map="$PWD"=../work
  check_equal "a relative folder, DWARF $version" \
    "../work/include/shared.h ../work/lib/total.c" "$(files)"
done
cp lib/total.c lib/../here.c && sed -i 's,\.\./,,' here.c
must aarch64-linux-gnu-gcc -shared -nostdlib -O1 -g -o app here.c \
  -fdebug-prefix-map="$PWD"=work
check_equal "a relative folder is not joined to itself" \
  "work/here.c work/include/shared.h" "$(files)"

build -fdebug-prefix-map="$PWD"=.
check_equal "a map of relative paths" "/src/include/shared.h /src/lib/total.c" \
  "$(files -m .=/src)"
build -fdebug-prefix-map="$PWD"=/proc/self/cwd
check_equal "/proc/self/cwd is dropped" "include/shared.h lib/total.c" "$(files)"

build -fdebug-prefix-map="$PWD"=/ci/job
check_equal "the last map that matches wins" \
  "/a/include/shared.h /b/total.c" "$(files -m /ci/job=/a -m /ci/job/lib/=/b/)"
check_equal "a map matches whole names" \
  "/ci/job/include/shared.h /ci/job/lib/total.c" "$(files -m /ci/jo=/a)"
check_equal "a map to nothing" "include/shared.h lib/total.c" \
  "$(files -m /ci/job=)"

build -fdebug-prefix-map="$PWD"='C:\fw\app'
check_equal "a folder on Windows" "/fw/app/include/shared.h /fw/app/lib/total.c" \
  "$(files -m 'C:\fw=/fw')"
