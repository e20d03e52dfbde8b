#!/bin/bash
# A side build that does not fit the traced program is refused by name, and
# nothing is written.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
emu_need a64

cat > original.c << 'EOF'
volatile int sink;
__attribute__ ((noipa)) void step (int n)
{
  if (n > 1)
    sink += n;
#ifndef LEAN
  sink--;
#endif
}
int main (void)
{
  for (int i = 0; i < 4 + sink; i += 9)
    step (i);
  return 0;
}
EOF
cp original.c unit.c
must emu_build a64 app -O2 -g unit.c
must emu_trace a64 ./app run

# side EDIT FLAG...: make the side build anew, from the source as the sed script
# EDIT changes it.
side() {
  rm -rf side && mkdir side
  sed "$1" original.c > unit.c
  must emu_build a64 side/unit.o -c "${@:2}" unit.c
}

# refused NAME PATTERN [RUN]
refused() {
  check_exit "$1" 1 "$2" emu_decode "${3:-run}" --profile-use=side
  [ ! -e side/unit.gcda ] || fail "$1: a file was written"
}

side '1s/^/\n/' -O2 "${SIDE_FLAGS[@]}"
refused "a line was added" 'unit.gcno: the side build is stale: it has .* at unit.c'
side '' -O2 -DLEAN "${SIDE_FLAGS[@]}"
refused "a statement was compiled out" \
  'unit.gcno: the side build is stale: its step lacks .* unit.c:7:3'
side 's/step/stride/; s/main/start/' -O2 "${SIDE_FLAGS[@]}"
refused "it is of another program" 'side: .*none of the functions that ran'
side '' -O2 "${SIDE_FLAGS[@]:0:3}"
refused "it has no dump" 'unit.gcno: .*dump.*-fdump-ipa-profile-lineno'
side '' -O2 "${SIDE_FLAGS[@]:0:3}" -fdump-ipa-profile
refused "its dump has too little" 'profile: .*-fdump-ipa-profile-lineno'
side '' -O2 "${SIDE_FLAGS[@]:1}"
refused "it has no -g" 'unit.gcno: .* no statement markers.* -g '
side '' -O0 "${SIDE_FLAGS[@]}"
refused "it is not optimised" 'unit.gcno: .* no statement markers.*-O option'
side '' -O2 "${SIDE_FLAGS[0]}" "${SIDE_FLAGS[@]:2}"
refused "it is not instrumented" 'profile: .*-fprofile-generate'
rm side/*
refused "the folder is empty" 'side: no .gcno file'

side 's/n > 1/n > 1 \&\& sink/' -O2 "${SIDE_FLAGS[@]}"
cp side/*.profile other.dump
side '' -O2 "${SIDE_FLAGS[@]}"
dump=$(echo side/*.profile)
cp "$dump" good.dump
cp other.dump "$dump"
refused "the dump is of another compilation" 'profile: line [0-9]+: .* step is not'
head -c 1500 good.dump > "$dump"
refused "the dump is cut" 'profile: .*make the side build again'

cp good.dump "$dump"
must emu_build a64 unoptimised -g unit.c
must emu_trace a64 ./unoptimised slow
refused "the traced program is not optimised" 'needs; build it with GCC, opt' slow

must emu_decode run -q --profile-use=side
mv side/unit.gcda wanted.gcda
sed 's/$/\r/' good.dump > "$dump"
must emu_decode run -q --profile-use=side
check_same "a dump with CR LF gives the same counters" wanted.gcda side/unit.gcda

# Damage anywhere ends in a result or in a refusal.
RANDOM=1
size=$(wc -c < good.dump)
statuses=
for _ in {1..30}; do
  cp good.dump "$dump"
  printf %s $((RANDOM % 10)) | dd of="$dump" bs=1 seek=$((RANDOM % (size / 2))) \
    conv=notrunc status=none
  emu_decode run -q --profile-use=side 2> /dev/null
  statuses+=$?$'\n'
done
check_equal "damaged dumps" 30 "$(grep -cx '[01]' <<< "$statuses")"
