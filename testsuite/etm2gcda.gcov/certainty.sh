#!/bin/bash
# The summary's totals are gcov's, the true share lies in its range, and
# --strict is a lower bound.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.gcov/coverage.bash
. "$HERE/coverage.bash"

emu_need a64 cortex-m4
need aarch64-linux-gnu-gcov
copy_in "$HERE/programs/expect/if-converted.c" app.c
must emu_build a64 oracle -O0 --coverage app.c
must emu_run a64 ./oracle
figures aarch64-linux-gnu-gcov oracle*.gcda > oracle.figures
lines_run oracle.figures > truly-run
n_lines() { grep -c ' count ' "$1"; }

trace cortex-m4 app -Os app.c
must emu_decode app --gcov=plain "--gcc=$GCOV_RELEASE" --stats=plain.json 2> said
figures gcov plain/*.gcda > plain.figures
check_equal "--stats has gcov's lines" \
  "$(lines_run plain.figures | wc -l) $(n_lines plain.figures)" \
  "$(jq -r '.coverage.lines | "\(.run) \(.listed)"' plain.json)"
check "the summary has them, a range and the shares" grep -Eq \
  "lines: [0-9]+ of $(n_lines plain.figures) ran, .*truly .* observed, .* undecided" said
check "the kinds add up" jq -e '.coverage | [.lines, .branches, .functions]
  | all(.total == .observed + .inferred + .undecided + .not_linked)' plain.json
n_run=$(wc -l < truly-run)
check "the truth lies in the range" jq -e \
  ".coverage.lines | .run_at_least <= $n_run and $n_run <= .run_at_most" plain.json
check "the C library's absent sources are not mentioned" \
  test "$(grep -c absent said)" = 0

must emu_decode app -q --gcov=strict "--gcc=$GCOV_RELEASE" --strict --stats=strict.json
figures gcov strict/*.gcda > strict.figures
check_equal "--strict lists the undecided lines too" \
  "$(jq .coverage.lines.total plain.json)" "$(n_lines strict.figures)"
check_equal "it shows as run what was observed" \
  "$(jq .coverage.lines.run_at_least plain.json)" "$(lines_run strict.figures | wc -l)"
check_equal "all of that ran" none "none$(lines_run strict.figures | grep -vxFf truly-run)"
check "and it is most of what ran" \
  test $((2 * $(lines_run strict.figures | wc -l))) -gt "$(wc -l < truly-run)"

# ETMv3 has the outcome of each conditional instruction.
must emu_trace cortex-m4 ./app v3 protocol=etmv3
cover v3
figures gcov v3.cov/*.gcda > v3.figures
stored=app.c:$(grep -n 'state = 0' app.c | cut -d: -f1)
check_equal "ETMv4 leaves a conditional store undecided" none \
  "none$(grep "^$stored count" plain.figures)"
check "ETMv3 decides it" grep -qx "$stored count 0" v3.figures
