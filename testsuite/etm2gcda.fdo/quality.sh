#!/bin/bash
# The summary says how good a profile is, and how to use it.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.fdo/dumps.bash
. "$HERE/dumps.bash"
emu_need a64
need clang

cat > hot.c << 'EOF'
int spin (int x) { for (int i = 0; i < 400000; i++) x = x * x + i; return x; }
EOF
cat > main.c << 'EOF'
int spin (int);
int main (int argc, char **argv) { return spin (argc) == 12345; }
EOF

# share_in PROGRAM COUNTS FUNCTION...: print the percentage of the true counts
# that lies in those functions.
share_in() {
  python3 - "$2" <(nm -S "$1") "${@:3}" << 'EOF'
import sys
rows = [line.split() for line in open(sys.argv[2])]
places = [(int(row[0], 16), int(row[1], 16)) for row in rows if row[-1] in sys.argv[3:]]
counts = [(int(line.split()[0], 16), int(line.split()[1]))
          for line in open(sys.argv[1]) if line.startswith("0x")]
inside = sum(n for at, n in counts if any(0 <= at - start < size for start, size in places))
print(f"{100 * inside / sum(n for _, n in counts):.1f}")
EOF
}

must emu_build a64 app -O2 -g main.c hot.c
must emu_trace a64 app run
check_exit "the share that reached the profile is the emulator's" 0 \
  " $(share_in app run.counts main spin)% of the instructions of .*app reached" \
  emu_decode run --afdo=app.afdo
check_equal "a good capture has no warning" 0 "$(grep -c warning stderr.txt)"
read -ra command < <(sed -n 's/.*rebuild with: gcc //p' stderr.txt)
check "the advised command line works" emu_build a64 again "${command[@]}" main.c hot.c
advised=$(cd "$TOP_SRCDIR/testsuite/bench/fdo" \
  && python3 -B -c 'from columns.afdo import ADVISED; print(*ADVISED["gcc-12"])')
check_equal "it has the flags that the benchmark measures" \
  "-O2 -g -fauto-profile=app.afdo $advised" "${command[*]}"

must emu_trace a64 app short stop=100000
for option in --afdo --llvm; do
  check_exit "$option warns of a short capture" 0 'warning: .*too short' \
    emu_decode short -q "$option=short.out"
done

must emu_build a64 hot.o -O2 -c hot.c
must emu_build a64 half -O2 -g main.c hot.o
must emu_trace a64 half half
check_exit "hot code without debug information is named" 0 \
  'warning: .* (99|100)\.[0-9]% .* without debug information, above all spin' \
  emu_decode half -q --afdo=half.afdo

# trace_clang NAME MAIN-FLAG FLAG...: build hot.c with Clang and FLAGs, and
# main.c with GCC and MAIN-FLAG.  Trace the program.
trace_clang() {
  must clang --target=aarch64-linux-gnu -O2 "${@:3}" -c hot.c
  must emu_build a64 "$1" -O2 "$2" main.c hot.o
  must emu_trace a64 "$1" "$1"
}

trace_clang tables -g0 -gline-tables-only
check_exit "line tables alone are refused, with the remedy" 1 \
  'line tables only.*-fdebug-info-for-profiling' emu_decode tables --llvm=none
trace_clang mixed -g -gline-tables-only
check_exit "a unit that has only those is named" 0 \
  'warning: .*hot.c have line tables only' emu_decode mixed -q --llvm=mixed.prof
trace_clang enough -g -gline-tables-only -fdebug-info-for-profiling
must emu_decode enough -q --llvm=enough.prof
check "the remedy works" grep -q '^spin:' enough.prof

need clang-19
must clang-19 --target=aarch64-linux-gnu -O2 -g -fpseudo-probe-for-profiling -c hot.c
must emu_build a64 probes -O2 -g main.c hot.o
must emu_trace a64 probes probes
check_exit "pseudo-probes are noticed" 0 'warning: .*pseudo-probes' \
  emu_decode probes -q --llvm=probes.prof
