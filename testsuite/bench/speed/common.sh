# shellcheck shell=bash
# What the speed benchmarks share (doc/evidence.md).  Each prints a Markdown
# table on standard output, and fails if a count is wrong.  The environment:
#
#   BUILD_DIR           the build folder
#   BENCH_CACHE         where programs and traces are kept
#   BENCH_WORKLOADS     a list of PROGRAM-TARGET
#   BENCH_BYTES         the size of each trace
#   BENCH_PREFIX_BYTES  how much of it OpenCSD decodes
#   BENCH_RUNS          how many runs to take the best of

set -euo pipefail
export LC_ALL=C
BUILD_DIR=$(cd "${BUILD_DIR:?set it to the build folder}" && pwd)
# shellcheck source=/dev/null
. "$BUILD_DIR/testsuite/build.env"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/bench/programs.sh
. "$TOP_SRCDIR/testsuite/bench/programs.sh"
PATH=$BUILD_DIR/bin:$BUILD_DIR/testsuite/bin:$PATH

: "${BENCH_CACHE:=$BUILD_DIR/testsuite/cache/speed}"
: "${BENCH_BYTES:=200000000}" "${BENCH_PREFIX_BYTES:=10000000}"
: "${BENCH_RUNS:=5}"
: "${BENCH_WORKLOADS:=javascript-a64 image-a64 json-a64 javascript-thumb}"
# shellcheck disable=SC2034 # The benchmarks use it.
read -ra WORKLOADS <<< "$BENCH_WORKLOADS"

mkdir -p "$BENCH_CACHE"
BENCH_CACHE=$(realpath "$BENCH_CACHE")
WORK=$(mktemp -d "$BENCH_CACHE/work.XXXXXX")
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

say() { echo "bench: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# need PROGRAM PACKAGE
need() {
  type -P "$1" > /dev/null || die "$1 is missing; install the package $2"
}

# trace WORKLOAD [OPTION]...: set TRACE to the prefix of its emulated run,
# which is made unless it is in the cache.
trace() {
  local name=${1%%-*} target=${1#*-} program=$BENCH_CACHE/$1
  TRACE=$(IFS=- && echo "$BENCH_CACHE/$*-$BENCH_BYTES")
  [ -f "$TRACE.args" ] && return
  need "$(emu_qemu "$target")" 'qemu-user or qemu-system-arm'
  need "$(emu_triple "$target")-gcc" "gcc-$(emu_triple "$target")"
  [ "$name" != json ] \
    || need "$(emu_triple "$target")-g++" "g++-$(emu_triple "$target")"
  say "making ${TRACE##*/}"
  [ -f "$program" ] || program_build "$name" "$target" "$program" -O2 -g
  emu_trace "$target" "$program" "$TRACE" "limit=$BENCH_BYTES" "${@:2}" \
    -- 1 2000000000
}

# measure COMMAND...: run it BENCH_RUNS times, and set WALL and CPU to the least
# wall time and processor time in seconds, and PEAK to the greatest resident
# size in megabytes.  Its standard input is the output of the command $FEED, if
# that is set.
measure() {
  local run TIMEFORMAT='%3R %3U %3S'
  need time time
  for ((run = 0; run < BENCH_RUNS; run++)); do
    rm -rf out && mkdir out
    {
      time ${FEED:-true} | command time -f %M -o peak.txt "$@" \
        > out/stdout.txt 2> errors.txt
    } 2> times.txt || die "failed: $*: $(< errors.txt)"
    echo "$(< times.txt) $(< peak.txt)"
  done > runs.txt
  # shellcheck disable=SC2034 # The benchmarks use them.
  read -r WALL CPU PEAK < <(awk '
    NR == 1 || $1 < wall { wall = $1 }
    NR == 1 || $2 + $3 < cpu { cpu = $2 + $3 }
    $4 > peak { peak = $4 }
    END { printf "%.4f %.4f %.0f\n", wall, cpu, peak * 1024 / 1e6 }' runs.txt)
}

# convert_to_profile OPTION_OR_INPUT...: measure a conversion with the images
# and registers of TRACE.  It reads the line tables, and writes two outputs.
convert_to_profile() {
  local -a described
  mapfile -t described < "$TRACE.args"
  measure etm2gcda -q "${described[@]}" -o out/pmuprofile.gcda \
    --counts=out/counts.txt "$@"
}

# convert OPTION_OR_INPUT...: do the same for a whole conversion, which also reads
# the rest of the DWARF and writes coverage.
convert() { convert_to_profile --gcov=out/cov "$@"; }

# verify TIMES: fail unless the latest conversion gave TIMES the true counts of
# TRACE.
verify() {
  awk -v times="$1" '!/^#/ { printf "%s %.0f\n", $1, $2 * times }' \
    "$TRACE.counts" | cmp -s - <(grep -v '^#' out/counts.txt) \
    || die "the counts of ${TRACE##*/} are wrong"
}

# calc DIGITS EXPRESSION: print its value with so many decimals.
calc() { awk "BEGIN { printf \"%.$1f\", $2 }"; }

megabytes() { calc 3 "$(stat -c %s "$1") / 1e6"; }

# row CELL...: print a row of a table.
row() {
  printf '| %s ' "$@"
  echo '|'
}

# table TITLE HEADING...: begin a table, whose later columns hold numbers.
table() {
  printf '\n### %s\n\n' "$1"
  row "${@:2}"
  printf '|---'
  printf '|--:%.0s' "${@:3}"
  echo '|'
}

# debug_megabytes ELF: print the size of its debug sections.
debug_megabytes() {
  size -A "$1" | awk '/^\.debug/ { sum += $2 } END { print sum / 1e6 }'
}

# yardstick: set YARDSTICK to the megabytes for each second of processor time at
# which OpenCSD alone decodes the start of TRACE into a sink that does nothing.
yardstick() {
  local profile=a
  [[ $TRACE != *-cortex-m* ]] || profile=m
  head -c "$BENCH_PREFIX_BYTES" "$TRACE.etm" > prefix.etm
  BENCH_RUNS=$((BENCH_RUNS > 1 ? 2 : 1)) measure opencsd-counts --discard \
    $profile "$TRACE" prefix.etm
  # shellcheck disable=SC2034 # The benchmarks use it.
  YARDSTICK=$(calc 4 "$(megabytes prefix.etm) / $CPU")
}

# speed FILE: print the megabytes of FILE a second, in the latest measurement.
speed() { calc 0 "$(megabytes "$1") / $WALL"; }
