#!/bin/bash
# The extension records of a trace profile are shown, and so are the records of
# GCC 14's condition coverage.  Functions are ranked by samples as perf report
# ranks them.
# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"
emu_need a64
need jq perf readelf
# Keep perf, and us, away from the user's build-ID cache.
export HOME=$PWD

# Each of the five paths through the decision is taken 100 times for each value
# of the terms that it does not look at.
cat > app.c << 'END'
int
decide (int a, int b, int c)
{
  if ((a || b) && c)
    return 1;
  return 0;
}

int
main (void)
{
  int sum = 0;
  for (int i = 0; i < 800; i++)
    sum += decide (i & 1, i & 2, i & 4);
  return sum != 300;
}
END
must emu_build a64 app -O0 -g -Wl,--build-id app.c
must emu_trace a64 app run pc-samples=31
must perf_replay run pcs cycles.data period=31
must emu_decode run -q --conditions --gcov=cov --gcc=14.2 -o trace.gcda
must etm2gcda -q trace.gcda cycles.data -o p.gcda
must gcov-dump-ext -l p.gcda > listing.txt
must gcov-dump-ext --json p.gcda > p.json
check_equal "every record is known" 0 "$(grep -c UNKNOWN listing.txt)"

# GCC branches if a is true, if b is false, and if c is false.
paths="NNN:100 NNT:100 NT:200 TN:200 TT:200"
check_equal "the paths through a decision" "$paths" \
  "$(sed -En 's/.* 0x[0-9a-f]+ ([TN]+): /\1:/p' listing.txt | sort | xargs)"
check_equal "the paths, as JSON" "$paths" \
  "$(jq -r '[.images[].paths[] | "\(.taken):\(.count)"] | sort | join(" ")' p.json)"

n_samples=$(wc -l < run.pcs)
check "an event" grep -q "TRACE_EVENT 0 .cycles' method=.*samples=$n_samples," listing.txt
check_equal "an event and its sums, as JSON" "[\"cycles\",$n_samples,$((31 * n_samples))]" \
  "$(jq -c '.images[0] | [(.sampled_events[0] | .name, .samples),
    ([.sampled_counts[].sum] | add)]' p.json)"

must gcov-dump-ext --top=2 p.gcda > top.txt
check_equal "functions by samples" \
  "$(perf report -i cycles.data --stdio -q -F overhead,sym 2> /dev/null \
    | awk 'NR <= 2 { print $1, $3 }')" \
  "$(sed -n '/by sampled cycles/,$p' top.txt | awk '/%/ { print $2, $4 }')"
check "beside those by instructions" grep -q 'functions, by instructions' top.txt

must etm2gcda -q cycles.data -o sampled.gcda 2> /dev/null
check_exit "samples give a line no count" 0 'only samples.*--top' \
  gcov-dump-ext --annotate sampled.gcda

must gcov-dump-ext -l cov/app.gcno cov/app.gcda > listing.txt
check "the terms of a decision" \
  grep -qzE 'CONDITIONS 1 conditions.[^:]*: *block [0-9]+: 3' listing.txt
check "and their outcomes" \
  grep -qzE 'COUNTERS conditions 2 counts.[^:]*: *0: 7 7' listing.txt
