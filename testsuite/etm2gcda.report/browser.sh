#!/bin/bash
# The report works in a browser, has gcov's numbers, and keeps inputs as text.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
emu_need cortex-m3
need chromium chromedriver gcov
# Debian installs Selenium for its own Python.
/usr/bin/python3 -c 'import selenium' || unsupported "needs python3-selenium"

# report NAME ARGUMENT...: build and trace a program, and make NAME.html/.
report() {
  must emu_build cortex-m3 "$1" -g "${@:2}"
  must emu_trace cortex-m3 "$1" "$1" > /dev/null
  must emu_decode "$1" -q --html="out/$1.html" --gcov="$1.cov" --gcc=12.2
}

mkdir -p src/lib out
copy_in "$HERE/programs/sorter.c" src
printf '%s\n' 'int used;' 'void __attribute__ ((constructor)) early (void)' '{' '  used = 1;' '}' \
  'int spare (void)' '{' '  return used;' '}' > src/lib/spare.c
report app -O0 -ffunction-sections -Wl,--gc-sections src/sorter.c src/lib/spare.c
must gcov -b --json-format --stdout app.cov/*.gcda > gcov.json

cat > "src/<marquee>\"'&amp;.c" << 'END'
/* </code><script>document.title='taken'</script> */
int odd (void) __asm__ ("\"<img src=x onerror=document.title='taken'>\"");
int odd (void) { return 0; }
int main (void) { return odd (); }
#line 1 "../../../../../../../../escaped.c"
int escaped (void) { return 1; }
END
must emu_build cortex-m3 hostile -g src/\<*.c
must emu_trace cortex-m3 hostile hostile
mkdir out/hostile.html
echo kept > victim
ln -s ../../victim out/hostile.html/index.html
must emu_decode hostile -q --html=out/hostile.html --include='*escaped.c' --include='*amp*'
check_equal "a link in the folder is not followed" kept "$(cat victim)"
check_equal "no path leads outside the folder" 'app.html hostile.html' \
  "$(find out -mindepth 1 ! -path 'out/*.html/*' -printf '%f\n' | sort | xargs)"
check "a path that climbs has its page within the folder" \
  test -f out/hostile.html/source-escaped.c.html

{
  echo 'int main (void) { return 0; }'
  yes '' | head -n 9000
  printf '%s\n' 'int late (int x) {' '  x++;' '  x *= 3;' '  return x; }'
} > src/long.c
report long src/long.c

/usr/bin/python3 "$HERE/browser.py" out/app.html gcov.json out/hostile.html out/long.html \
  || fail "the browser's script ran to its end"
