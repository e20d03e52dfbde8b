# shellcheck shell=bash
# Reading what GCC made of a profile.  Tests source this after test.sh.

# shellcheck source=testsuite/lib/emulate.sh
. "$TOP_SRCDIR/testsuite/lib/emulate.sh"

# use_profile GCC PROFILE SOURCE [FLAG...]: compile SOURCE with PROFILE, and
# leave GCC's dumps as use.afdo (after it has read the counts) and use.final.
use_profile() {
  rm -f use.*
  "$1" -O2 -S -o use.s "-fauto-profile=$2" "${@:3}" \
    -fdump-ipa-afdo-details-blocks=use.afdo \
    -fdump-tree-optimized=use.final
}

# block_count CALLEE: print the count of the last block in use.afdo that calls
# CALLEE.
block_count() {
  awk -v call="$1 ();" '
    /^;; +basic block/ { count = $0; sub(/.*count /, "", count)
                         sub(/[^0-9].*/, "", count) }
    $1 " " $2 == call { found = count }
    END { print found }' use.afdo
}

# per_thousand CALLEE BASE: likewise, in thousandths of BASE's block.  GCC 16
# scales the counts that it reads.
per_thousand() {
  awk -v part="$(block_count "$1")" -v whole="$(block_count "$2")" \
    'BEGIN { if (part != "" && whole > 0) printf "%.0f", 1000 * part / whole }'
}

# body_of FUNCTION DUMP: print the last body of FUNCTION in DUMP.
body_of() {
  awk -v name="$1" '
    $0 ~ "^([a-z].* )?" name " \\(.*\\)$" { body = ""; inside = 1 }
    inside { body = body $0 "\n" }
    /^}/ { inside = 0 }
    END { printf "%s", body }' "$2"
}

# check_feedback LABEL GCC PROFILE: check what GCC makes of the PROFILE of
# programs/feedback.c.
check_feedback() {
  local major
  major=$("$2" -dumpversion) && major=${major%%.*}
  must use_profile "$2" "$3" "$HERE/programs/feedback.c"
  [ "$major" -ge 16 ] \
    || check_equal "$1: a loop's count" 1000 "$(block_count on_each)"
  check_equal "$1: both arms of a branch" "100 900" \
    "$(per_thousand on_tenth on_each) $(per_thousand on_others on_each)"
  # GCC 16 cannot be told "never", only "once".
  check_equal "$1: a block that never ran" $((major >= 16)) \
    "$(per_thousand on_never on_each)"
  check_equal "$1: a call on the line of its test" 200 \
    "$(per_thousand on_fifth on_each)"
  check "$1: the hot callsite is inlined when the counts are read" \
    grep -q 'on_fourth ();' <(body_of work use.afdo)
  body_of work use.afdo > work.txt && mv work.txt use.afdo
  check_equal "$1: the inlined callee has its counts" 250 \
    "$(per_thousand on_fourth on_each)"
  # GCC 10 and 11 promote no call from such a profile.
  [ "$major" = 10 ] || [ "$major" = 11 ] \
    || check "$1: the indirect call is promoted" \
      grep -Eq '[=!]= &?usual\)' <(body_of work use.final)
}

# trace_twins TARGET FLAG...: build and trace programs/*-twin.c as "twins".
trace_twins() {
  must emu_build "$1" twins -O2 -g "${@:2}" "$HERE"/programs/{hot,cold}-twin.c
  must emu_trace "$1" twins twins
}

# trace_outlined: build and trace programs/outlined.c as "outlined".
trace_outlined() {
  must emu_build a64 outlined.o -O2 -g -fopenmp -c "$HERE/programs/outlined.c"
  must emu_build a64 outlined outlined.o
  must emu_trace a64 outlined outlined
}

# afdo_query PROFILE FILTER: run a jq filter on PROFILE.  In it, "named(NAME)"
# selects a function.
afdo_query() {
  gcov-dump-ext --json "$1" | jq -r "
    def named(\$name): .functions[] | select(.name == \$name); $2"
}
