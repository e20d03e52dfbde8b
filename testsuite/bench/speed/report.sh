#!/bin/bash
# The time of --html against that of --gcov, for a program of 100,000 lines,
# and how long Chromium takes to open the report's pages.

# shellcheck source=testsuite/bench/speed/common.sh
. "$(dirname "$0")/common.sh"
need chromedriver chromium-driver

BENCH_BYTES=1000000 trace javascript-a64
mapfile -t described < "$TRACE.args"
measure etm2gcda -q -j1 "${described[@]}" --gcov=out/cov "$TRACE.etm"
gcov_seconds=$WALL
measure etm2gcda -q -j1 "${described[@]}" --html=out/html "$TRACE.etm"
largest=$(find out/html -name '*.html' -printf '%s %p\n' | sort -n | tail -n 1)
largest=${largest#* }
read -r small_ms large_ms < <(PYTHONPATH=$TOP_SRCDIR/testsuite/etm2gcda.report \
  /usr/bin/python3 -B "$TOP_SRCDIR/testsuite/bench/speed/open-pages.py" \
  out/html/index.html "$largest")

table 'The HTML report' 'Lines of source' '--gcov, seconds' '--html, seconds' 'Times as long' \
  'Largest page, MB' 'Opens in, ms' 'The overview opens in, ms'
row "$(cat out/html/source*.html | grep -c ' id=L')" "$(calc 2 "$gcov_seconds")" \
  "$(calc 2 "$WALL")" "$(calc 1 "$WALL / $gcov_seconds")" \
  "$(calc 1 "$(megabytes "$largest")")" "$large_ms" "$small_ms"
