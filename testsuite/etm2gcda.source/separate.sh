#!/bin/bash
# Debug information in a separate file, by debug link and by build ID.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/source.sh
. "$TOP_SRCDIR/testsuite/lib/source.sh"
need aarch64-linux-gnu-gcc

# build NAME OPTION...: make NAME.full, NAME.debug and the stripped NAME.
build() {
  must aarch64-linux-gnu-gcc "${BARE[@]}" -g -o "$1.full" "${@:2}" \
    main.c lib/total.c scale.c
  must aarch64-linux-gnu-objcopy --only-keep-debug \
    --compress-debug-sections=zstd "$1.full" "$1.debug"
  must aarch64-linux-gnu-objcopy --strip-all --add-gnu-debuglink="$1.debug" \
    "$1.full" "$1"
}
# put FILE PLACE: move FILE, making the folder.
put() { mkdir -p "$(dirname "$2")" && mv "$1" "$2"; }

build app -O2 -Wl,--build-id=none
ask_addr2line app.full
check_stacks "a debug link beside the file" app
put app.debug .debug/app.debug
check_stacks "in .debug" app
put .debug/app.debug flat/app.debug
check_refused "not found" 'absent: app: .*app.debug.*--debug-dir' app
check_stacks "in --debug-dir" app -d none -d flat
put app root/bin/app
put flat/app.debug root/usr/lib/debug/bin/app.debug
check_stacks "under the sysroot" root/bin/app -s root

cp root/usr/lib/debug/bin/app.debug root/bin
echo >> root/bin/app.debug
check_refused "a wrong CRC" 'error: .*app.debug: not the debug file.*CRC' \
  root/bin/app
check_stacks "a wrong CRC is passed over" root/bin/app -s root

build stale -O0 -Wl,--build-id=0x01234566
build app -O2 -Wl,--build-id=0x01234567
ask_addr2line app.full
must aarch64-linux-gnu-objcopy --strip-all app.full unlinked
check_refused "stripped" 'absent: unlinked: no debug information.* -g' unlinked
put app.debug ids/.build-id/01/234567.debug
check_stacks "by build ID" unlinked -d ids
put app.full symbols/unlinked
check_stacks "an unstripped copy in --debug-dir" unlinked -d symbols
put stale.debug ids/.build-id/01/234567.debug
check_refused "another build ID" 'error: .*not the debug file.*build ID' \
  unlinked -d ids
