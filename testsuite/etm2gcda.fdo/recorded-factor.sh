#!/bin/bash
# GCC 16 records a vector loop's factor on its instructions, but not on its
# markers.  There is no GCC 16 for Arm to install, so GCC 12's assembly is given
# the rows that 16 writes for x86-64.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need jq

cat > loop.c << 'EOF'
int in[64], out[64];
volatile int sink;
__attribute__ ((noipa)) void scale (void)
{
  sink = 1;
  for (int i = 0; i < 64; i++)
    out[i] = in[i] * 3 + 1;
}
int main (void) { for (int i = 0; i < 10; i++) scale (); return 0; }
EOF
must emu_build a64 loop.s -O2 -g -S loop.c
# Bits 8 to 14 of a discriminator hold the factor, here 4.
awk '{ sub(/GNU C17 [0-9]+/, "GNU C23 16") }
  $1 == ".loc" {
    place = $2 " " $3 " " $4
    if (match($0, /is_stmt [01]/)) is_stmt = substr($0, RSTART, RLENGTH)
    else if (is_stmt) sub(/\.loc [0-9]+ [0-9]+ [0-9]+/, "& " is_stmt)
    else { is_stmt = "is_stmt 1" }
  }
  /^\t[a-z]+\t.*[qv][0-9]/ { print "\t.loc", place, "is_stmt 0 discriminator", 4 * 256 }
  { print }' loop.s > as-16.s
check "the loop is vectorised by four" grep -q 'v[0-9]*\.4s' as-16.s
must emu_build a64 app as-16.s
must emu_trace a64 app run
must emu_decode run -q --afdo=app.afdo
check_equal "the loop's body has its turns, and the line before it its own count" "10 640" \
  "$(afdo_query app.afdo '[named("scale").positions[]
       | select(.line_offset | IN(2, 4)).count] | unique | join(" ")')"
