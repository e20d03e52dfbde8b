# shellcheck shell=bash
# What the tests of this folder share.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"
# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"
# shellcheck source=testsuite/lib/perfgen.sh
. "$TOP_SRCDIR/testsuite/lib/perfgen.sh"

# Keep perf, and us, away from the user's build-ID cache.
export HOME=$PWD

# build_work NAME VARIANT ROUNDS [ARGUMENT]...: build programs/work.c for
# $TARGET, or else AArch64.
build_work() {
  must emu_build "${TARGET:-a64}" "$1" -O1 -g -nostdlib "-DVARIANT=$2" \
    "-DROUNDS=$3" "$HERE/programs/work.c" "${@:4}"
}

# lines LINE...: print each.
lines() { printf '%s\n' "$@"; }

# add_up COUNTS-FILE...: print "IMAGE ADDRESS COUNT" for their sum.
add_up() {
  awk '/^#/ { image = $2; sub(/.*\//, "", image); next }
    { sum[image " " $1] += $2 }
    END { for (key in sum) printf "%s %d\n", key, sum[key] }' "$@" | sort
}

# total COUNTS-FILE...: print how many instructions they have.
total() {
  awk '!/^#/ { sum += $2 } END { printf "%d\n", sum }' "$@"
}

# check_counts NAME 'PREFIX...' ARGUMENT...: pass if etm2gcda with the
# arguments gives the sum of those runs' true counts, and retracts nothing.  It
# leaves stats.json and stderr.txt.
check_counts() {
  local prefix files=()
  for prefix in $2; do files+=("$prefix.counts"); done
  add_up "${files[@]}" > expected.txt
  : > actual.txt
  if etm2gcda "${@:3}" --counts=counts.txt --stats=stats.json 2> stderr.txt \
    && [ "$(stat_of .segments_retracted)" = 0 ]; then
    add_up counts.txt > actual.txt
  else
    cat stderr.txt
  fi
  check_same "$1" expected.txt actual.txt
}

# stat_of FILTER: print a figure of stats.json.
stat_of() { jq -r "$1" stats.json; }

# perf_script FILE ARGUMENT...: run Linux perf's reader on FILE.
perf_script() { perf script -f -i "$@" 2> perf-stderr.txt; }

# perf_has_opencsd: succeed if perf can decode CoreSight trace.
perf_has_opencsd() {
  command -v perf > /dev/null && ldd "$(command -v perf)" | grep -q opencsd
}

# records PROFILE KIND FIELD...: print those fields of each PMU record, with
# shares in hundredths of a percent.
records() {
  local IFS=,
  gcov-dump-ext --json "$1" | jq -r ".$2[]
    | with_entries(select(.key | test(\"self|cum|t_[0-9]\")).value
      |= (. * 100 | round)) | [${*:3}] | join(\" \")"
}

# expected_records KIND < LIST: from lines "load|miss HEX-ADDRESS [LATENCY]",
# work out "ADDRESS COUNT SELF CUM [SIX-BUCKETS WSELF]" for KIND, by falling
# count and then by address, with shares in hundredths of a percent.
expected_records() {
  awk -v kind="$1" '$1 == kind {
      count[$2]++; all++; weight[$2] += $3; all_weight += $3
      bucket[$2, ($3 >= 10) + ($3 >= 32) + ($3 >= 64) + ($3 >= 256) \
        + ($3 >= 1024)]++
    }
    END {
      for (at in count) {
        printf "%d %d %s %d", count[at], length(at), at, all
        for (i = 0; kind == "load" && i < 6; i++)
          printf " %d", bucket[at, i] * 10000 / count[at]
        if (kind == "load") printf " %d", weight[at] * 10000 / all_weight
        print ""
      }
    }' | sort -k1,1nr -k2,2n -k3,3 | awk '{
      so_far += $1
      printf "0x%s %d %d %d", $3, $1, $1 * 10000 / $4, so_far * 10000 / $4
      for (i = 5; i <= NF; i++) printf " %s", $i
      print ""
    }'
}

# check_records NAME LIST ARGUMENT...: pass if etm2gcda with the arguments
# writes the PMU records that follow from LIST.
check_records() {
  {
    expected_records load < "$2"
    expected_records miss < "$2"
  } > expected.txt
  rm -f profile.gcda
  etm2gcda -q "${@:3}" -o profile.gcda
  {
    records profile.gcda load_latency .address .count .self .cum \
      .lt_{10,32,64,256,1024} .gt_1024 .wself
    records profile.gcda branch_mispredicts .address .count .self .cum
  } > actual.txt
  check_same "$1" expected.txt actual.txt
}
