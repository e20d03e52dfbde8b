# shellcheck shell=bash
# What the tests of live streams share.

# eventually COMMAND...: wait until COMMAND succeeds.  The limit is only there
# to end a test that would otherwise hang.
eventually() {
  local limit=$((SECONDS + 60))
  while [ $SECONDS -lt $limit ]; do
    "$@" && return
    sleep 0.05
  done
  return 1
}
