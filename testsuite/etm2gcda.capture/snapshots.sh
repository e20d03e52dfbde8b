#!/bin/bash
# Each public snapshot gives the total that OpenCSD 1.8.0 finds in it, or else a
# warning names the OpenCSD that it needs.  One with no instructions fails.

# shellcheck source=testsuite/lib/test.sh
. "$(dirname "$0")/../lib/test.sh"

need_captures
need jq

# Their dumps are not the code that ran; see doc/captures.md.
contradicted=' juno_r1_1 ete_ip q_elem '

# total ENGINE SNAPSHOT: print the instructions, or 0 after a failure.
total() {
  rm -f stats.json
  if etm2gcda -q "--engine=$1" --stats=stats.json "$CAPTURES/$2" 2> errors.txt
  then jq .instructions stats.json; else echo 0; fi
}

while read -r snapshot _ right with_old; do
  name=${snapshot#*/}
  if [ "$right" = 0 ]; then
    check_exit "$name: fails and says why" 1 \
      'no image has the code|no instruction (trace|being)' \
      etm2gcda --stats=stats.json "$CAPTURES/$snapshot"
    continue
  fi

  for engine in auto opencsd; do
    got=$(total $engine "$snapshot")
    if [ "$got" != "$right" ] && [ "$with_old" != "$right" ] \
      && jq -e '.bytes_by_engine.fast == 0' stats.json > /dev/null; then
      check "$name, $engine: names the OpenCSD needed" \
        grep -Eq 'build with OpenCSD 1\.[4-8]\.[0-9]' errors.txt
      continue
    fi
    check_equal "$name, $engine: total" "$right" "$got"
    if [[ $contradicted = *" $name "* ]]; then
      check "$name, $engine: is called unreliable" \
        grep -q 'NOT RELIABLE' errors.txt
    elif [ $engine = auto ]; then
      check_equal "$name: nothing contradicts" 0 \
        "$(jq '[.streams[].first_retraction | values] | length' stats.json)"
    fi
  done
done < <(tail -n +2 "$CAPTURES/snapshots.tsv")

for name in armv8_1m_branches:209 pauth_lr:1329 feat_cmpbr:110; do
  check_equal "${name%:*} is right with any OpenCSD" "${name#*:}" \
    "$(total auto "snapshots/${name%:*}")"
done
