#!/bin/bash
# A test that has no branch gets no 0, but code that is known not to have run
# does.  Samples never show that.  GCC promotes an indirect call by its counts.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/etm2gcda.profile-use/profile-use.bash
. "$HERE/profile-use.bash"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
emu_need a64

source=$HERE/programs/hidden.c
TRACING=pc-samples=1009 prepare a64 hidden -O2 "$source"
estimate hidden
check_sound hidden

# at TEXT: print the rows of hidden.compared for the line that has TEXT.
at() {
  grep -E ":$(grep -n "$1" "$source" | cut -d : -f 1)[ .]" hidden.compared
}
# A tenth of the truth keeps code warm; 1 would not.
for text in 'A conditional move' 'One branch for two' 'A few wide stores'; do
  check_equal "$text: each count is at least a tenth of the truth" fair \
    "$(at "$text" | awk '{ print ($2 > 0 && $3 >= $2 / 10) ? "fair" : $0 }' | uniq)"
done
check_equal "a call that was never made has 0" "0 0" \
  "$(at 'Never run' | cut -d ' ' -f 2-)"
check_equal "an arm that the compiler removed gets no share" cold \
  "$(at 'Known to be dead' | awk '{ print $3 <= 1 ? "cold" : $0 }')"

check_accepted a64 hidden -O2 "$source" -fopt-info-ipa-optimized=promoted \
  -fdump-ipa-profile_estimate
check "GCC is told the usual callee of an indirect call" \
  grep -Eq 'dispatch/[0-9]+ => usual/[0-9]+, prob 0\.94' hidden/*.profile_estimate

prepare a64 scanner -O2 "$HERE/programs/scanner.c"
estimate scanner
check_exact "a test of what an inlined call returned" scanner kind_of_word

must perf_replay hidden pcs perf.data period=1009
must etm2gcda -q --elf=hidden.app perf.data --profile-use=hidden \
  --stats=hidden.json
check "samples: a function without one is left out" \
  grep -qx 'once not-sampled' <(left_out hidden)
check_sound hidden
left_out hidden | sed 's/ .*/:/' > unsampled
check_equal "samples: no line or arc of the others has 0" none \
  "none$(counts hidden | grep -vFf unsampled | grep ' 0$')"
check_equal "samples: the hottest loop is within a fifth of the truth" near \
  "$(at 'if (values' | awk 'NR == 1 {
       print ($3 > 0.8 * $2 && $3 < 1.2 * $2) ? "near" : $0 }')"
