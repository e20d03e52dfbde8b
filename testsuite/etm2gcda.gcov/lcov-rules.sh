#!/bin/bash
# The output keeps the rules of readers that Debian 12 does not have: the
# consistency checks of lcov 2 (_checkConsistency in lcovutil.pm), and that of
# gcovr 8.4, which merges the branches that have one source and one destination.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64
need aarch64-linux-gnu-g++ gcov-dump
cat > app.cc << 'END'
volatile int sink, never;
template <class F> __attribute__ ((noinline)) void maybe (F f) { if (never) f (); }
template <class T> static inline T twice (T n) { return n > 9 ? n : 2 * n; }
__attribute__ ((noinline)) void idle ()
{
  sink = 1;
} int pick (int n) {
  switch (n) { case 0: return 5; case 2: return 6; case 50: return sink; }
  return twice (n) + twice (1.0 * never);
}
int main ()
{
  maybe ([] { sink = 2; });
  for (int i = 0; i < 6; i++)
    if (i > 3 && never)
      idle ();
    else
      sink = pick (i);
  return 0;
}
END

# breaches FILE...: print each of lcov's rules that the .gcda FILEs break.
breaches() {
  gcov --json-format --stdout -b "$@" | jq -rs '
    [.[].files[]] | group_by(.file)[]
    | ([.[].lines[]] | group_by(.line_number)
       | map({ number: .[0].line_number, run: (map(.count) | add > 0),
               ways: [.[].branches[].count] })) as $lines
    | [.[].functions[]] as $functions
    | ($lines[] | select(.ways != [] and .run != (.ways | add > 0))
       | "line \(.number) and its branches disagree"),
      ($functions | group_by(.name)[] | select(map(.start_line) | unique | length > 1)
       | "\(.[0].name) has two first lines"),
      ($functions | group_by(.start_line)[] | .[0].start_line as $first
       | (map(.end_line) | max) as $last | (map(.execution_count) | add > 0) as $run
       | all(.demangled_name | contains("{lambda(")) as $lambda
       | [$lines[] | select(.run and .number >= $first and .number <= $last)
          | select($run or ($lambda and .number == $first | not))]
       | select($run != (length > 0))
       | "the function of line \($first) and its lines disagree")'
}

# twin_arcs FILE: print how many arcs the .gcno FILE has, and how many of them
# repeat another.
twin_arcs() {
  gcov-dump -l "$1" | awk '
    /FUNCTION/ { n_functions++ }
    /block [0-9]+:.*\(/ {
      for (i = 1; i <= NF; i++)
        if ($i == "block")
          from = $(i + 1)
        else if ($i ~ /^[0-9]+:[0-9a-f]+/) {
          split($i, arc, ":")
          n_twins += seen[n_functions, from, arc[1]]++ > 0
          n_arcs++
        }
    }
    END { print (n_arcs > 0 ? "some" : "no"), n_twins + 0 }'
}

for level in -O0 -O2; do
  trace a64 app $level app.cc
  for mode in --linked-only --strict; do
    rm -rf app.cov
    cover app $mode
    must breaches app.cov/*.gcda > found
    check_equal "lcov's rules hold at $level with $mode" none "none$(cat found)"
  done
  check_equal "no arc repeats another at $level" "some 0" "$(twin_arcs app.cov/app.gcno)"
done

# GCC's own files break a rule, since one function ends where the next begins.
must emu_build a64 oracle -O0 --coverage app.cc
must emu_run a64 ./oracle
check_equal "a breach would be seen" "the function of line 4 and its lines disagree" \
  "$(breaches oracle*.gcda)"
