#!/bin/bash
# Paths are normalised, and put through the prefix maps.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc clang ld.lld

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

# as_on_windows FOLDER NAME: build app as if NAME had been compiled in FOLDER.
as_on_windows() {
  must aarch64-linux-gnu-gcc -O1 -g -S -o w.s Src/Main.c
  local text
  text=$(< w.s)
  text=${text//"$PWD"/"${1//\\/\\\\}"}
  printf '%s\n' "${text//Src\/Main.c/"${2//\\/\\\\}"}" > w.s
  must aarch64-linux-gnu-gcc -shared -nostdlib -o app w.s
}
mkdir Src && echo 'int f (int n) { return n + 1; }' > Src/Main.c
while read -r folder name old; do
  as_on_windows "$folder" "$name"
  check_equal "$name in $folder, mapped from $old" "$PWD/Src/Main.c" \
    "$(files -m "$old=$PWD")"
done << 'END'
\\server\share\fw Src\Main.c \\server\share\fw
\\server\share\fw Src\Main.c //SERVER/share/fw
\\?\C:\fw Src\Main.c c:\fw
\\?\UNC\server\fw Src\Main.c \\server\fw
. .\Src\Main.c .
c:\fw Src/Main.c C:\FW\
C:\fw\MDK-ARM ..\src\main.C c:/fw
D:\elsewhere c:\fw\Src\Main.c C:\fw
C:\elsewhere \fw\Src\Main.c C:\fw
END

mkdir build
# as_cmake COMPILER MAP OPTION...: build app in the folder build.
as_cmake() {
  local target=()
  [ "$1" != clang ] || target=(--target=aarch64-linux-gnu -fuse-ld=lld)
  must env -C build PWD="$PWD/build" "$1" "${target[@]}" -shared -nostdlib -o ../app \
    -ffile-prefix-map="$2" "${@:3}" "$PWD/Src/Main.c"
}
for compiler in aarch64-linux-gnu-gcc clang; do
  for debug in -gdwarf-4 -gdwarf-5; do
    for root in . fw; do
      as_cmake $compiler "$PWD=$root" $debug
      check_equal "$compiler $debug: CMake's map of the source folder to $root" \
        "$PWD/Src/Main.c" "$(files -m "$root=$PWD")"
    done
    for root in ./ fw/ ''; do
      as_cmake $compiler "$PWD/Src/=$root" $debug
      check_equal "$compiler $debug: a build outside the sources, mapped to '$root'" \
        "$PWD/Src/Main.c" "$(files -m "${root:-.}=$PWD/Src")"
    done
  done
done
must env -C Src PWD="$PWD/Src" aarch64-linux-gnu-gcc -shared -nostdlib -g -o ../app \
  -fdebug-prefix-map="$PWD/Src=/absent/library" Main.c
check_equal "a library's file is not taken for the user's" /absent/library/Main.c \
  "$(files -m ".=$PWD/Src")"

as_cmake aarch64-linux-gnu-gcc "$PWD=fw" -g
mkdir build/fw && cp -r Src build/fw
check_equal "a file inside the folder of the compilation comes first" \
  "$PWD/build/fw/Src/Main.c" "$(files -m "fw=$PWD")"

mkdir -p scratch/out scratch/Src && cp Src/Main.c scratch/Src
ln -s scratch/out out
must env -C out PWD="$PWD/out" aarch64-linux-gnu-gcc -shared -nostdlib -g \
  -o "$PWD/app" ../Src/Main.c
check_equal "a build folder that is a symbolic link" \
  "$(pwd -P)/scratch/Src/Main.c" "$(files)"
