#!/bin/bash
# Each release of GCC reads the profile that was written for it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/gcc-versions.sh
. "$TOP_SRCDIR/testsuite/lib/gcc-versions.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64

must emu_build a64 app -O2 -g "$HERE/programs/feedback.c"
must emu_trace a64 app run
for major in $(gcc_versions); do
  must emu_decode run -q --afdo=app.afdo "--gcc=$major"
  check_feedback "GCC $major" "$(gcc_tool "$major" gcc)" app.afdo
done

# A binary of the same release has the discriminators that it asks for.
for major in $(gcc_versions aarch64); do
  gcc=$(gcc_tool "$major" gcc aarch64)
  profile=()
  for round in first second; do
    EMU_CC=$gcc must emu_build a64 own -O2 -g "${profile[@]}" \
      "$HERE/programs/feedback.c"
    must emu_trace a64 own own
    must emu_decode own -q --afdo=own.afdo
    check_feedback "AArch64 GCC $major, $round round" "$gcc" own.afdo
    profile=(-fauto-profile=own.afdo)
  done
done

gcc=$(gcc_tool 16 gcc) || unsupported "needs GCC 16"
trace_twins a64
must emu_decode twins -q --afdo=twins.afdo --gcc=16
must use_profile "$gcc" twins.afdo "$HERE/programs/hot-twin.c"
check_equal "GCC 16: included lines have their counts" 250 \
  "$(per_thousand in_included in_hot)"
mv use.afdo hot.afdo
must use_profile "$gcc" twins.afdo "$HERE/programs/cold-twin.c"
cat hot.afdo >> use.afdo
check_equal "GCC 16: static functions of one name have their own counts" 50 \
  "$(per_thousand in_cold in_hot)"

trace_outlined
must emu_decode outlined -q --afdo=outlined.afdo --gcc=16
must use_profile "$gcc" outlined.afdo "$HERE/programs/outlined.c" -fopenmp
check_equal "GCC 16: an OpenMP region and a nested function have their counts" "100 200" \
  "$(per_thousand in_tenth in_region) $(per_thousand in_nested in_region)"
