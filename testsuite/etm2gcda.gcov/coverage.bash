# shellcheck shell=bash
# What the tests of --gcov share.  Source it after test.sh.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
need gcov jq

# release GCOV: print its version as --gcc takes it.
release() {
  "$1" --version | sed -En '1s/.*\) ([0-9]+\.[0-9]+).*/\1/p'
}
GCOV_RELEASE=$(release gcov)

# trace TARGET NAME ARGUMENT...: build NAME with -g and trace it to NAME.etm.
trace() {
  must emu_build "$1" "$2" -g "${@:3}"
  must emu_trace "$1" "./$2" "$2" > "$2.out"
}

# cover NAME OPTION...: make the folder NAME.cov from NAME.etm.
cover() {
  must emu_decode "$1" -q "--gcov=$1.cov" "--gcc=$GCOV_RELEASE" "${@:2}" \
    2> "$1.log"
}

# figures GCOV FILE...: print what that gcov finds in the .gcda FILEs, with
# copies added up and branches in ascending order:
#
#   BASE-NAME:LINE count N
#   BASE-NAME:LINE branches N...
#   BASE-NAME:LINE calls N           of the function that starts there
figures() {
  "$1" --json-format --stdout -b "${@:2}" | jq -rs '
    [.[].files[] | (.file | sub(".*/"; "")) as $file
     | (.lines[] | "\($file):\(.line_number)" as $place
        | ["\($place) count", .count],
          (.branches[] | ["\($place) branches", .count])),
       (.functions[] | ["\($file):\(.start_line) calls", .execution_count])]
    | group_by(.[0])[] | .[0][0] as $key | map(.[1])
    | if $key | endswith("branches") then sort else [add] end
    | "\($key) \(map(tostring) | join(" "))"' | sort
}

# expectations FILE...: print in the same form the comments "expect-count: N",
# "expect-branches: N..." and "expect-calls: N".  N is "none" for a line that
# must not be in the report.  "expect-verdict: run" or "idle" is for a line that
# the trace may leave undecided, but that must not have the other verdict.
expectations() {
  awk '{
    file = FILENAME
    sub(".*/", "", file)
    while (match($0, /expect-[a-z]+:( ([0-9]+|none|run|idle))+/)) {
      text = substr($0, RSTART + 7, RLENGTH - 7)
      $0 = substr($0, RSTART + RLENGTH)
      sub(":", "", text)
      print file ":" FNR " " text
    }
  }' "$@" | sort
}

# check_figures NAME EXPECTATIONS FIGURES: pass if the figures meet them.
check_figures() {
  awk 'NR == FNR { found[$1 " " $2] = $0; next }
       $2 == "verdict" {
         split(found[$1 " count"], figure)
         print $1, $2, (figure[3] == "" ? $3 : figure[3] > 0 ? "run" : "idle")
         next
       }
       { key = $1 " " $2; print key in found ? found[key] : key " none" }' \
    "$3" "$2" > "$3.met"
  check_same "$1" "$2" "$3.met"
}

# clang_for TARGET: print a command that compiles for TARGET with Clang.
clang_for() {
  case $1 in
    a64) echo clang --target=aarch64-linux-gnu ;;
    a32 | thumb) echo clang --target=armv7a-linux-gnueabihf ;;
    *) echo clang --target=arm-none-eabi -fshort-enums ;;
  esac
}

# check_program FILE: hold FILE to its expectations in each of the builds that
# its comments "build: TARGET gcc|clang FLAG..." ask for.
check_program() {
  local name=${1##*/} target compiler flags program n=0
  local -a inputs
  expectations "$1" > "$name.expected"
  while read -r target compiler flags; do
    emu_need "$target"
    [[ $name != *.cc || $("$(emu_triple "$target")-g++" \
      -print-file-name=libstdc++.a) = /* ]] \
      || unsupported "$name needs libstdc++ for $target"
    program=${name%.*}-$((n += 1))
    read -ra inputs <<< "$flags"
    if [ "$compiler" = clang ]; then
      need clang
      EMU_CC=$(clang_for "$target") must emu_build "$target" "$program.o" -g \
        -c "${inputs[@]}" "$1"
      trace "$target" "$program" "$program.o" -z noexecstack
    else
      trace "$target" "$program" "${inputs[@]}" "$1"
    fi
    cover "$program"
    grep 'not the text' "$program.log" && fail "$name is taken for changed"
    figures gcov "$program.cov"/*.gcda > "$program.figures"
    check_figures "$name, $target $compiler $flags" "$name.expected" \
      "$program.figures"
  done < <(sed -En 's/^ *build: (.*[^ *\/]) *(\*\/)?$/\1/p' "$1")
}

# The control-flow torture test, which the benchmark has too.
# shellcheck disable=SC2034
TORTURE=$TOP_SRCDIR/testsuite/bench/coverage/programs/torture.c

# lines_run FIGURES: print the places that have a count above 0.
lines_run() {
  awk '$2 == "count" && $3 > 0 { print $1 }' "$1"
}

# check_reader NAME GCOV RELEASE: the files that the traced program NAME gives
# for --gcc=RELEASE have for that gcov, silently, the figures in NAME.figures.
check_reader() {
  must emu_decode "$1" -q "--gcov=$1-$3" "--gcc=$3" --include=torture.c
  "$2" --stdout -b "$1-$3"/*.gcda > /dev/null 2> complaints
  check_equal "gcov $3 exits 0 and says nothing" 0 "$?$(cat complaints)"
  figures "$2" "$1-$3"/*.gcda > "$1-$3.figures"
  check_same "gcov $3 has the same figures" "$1.figures" "$1-$3.figures"
}
