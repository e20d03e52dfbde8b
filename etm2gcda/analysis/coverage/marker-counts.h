/* How often each of GCC's statement markers was passed for its own statement.

   That need not be the count of the instruction at its address.  The marker
   may lie before a label at that address, ahead of the test that guards it, or
   in code that another statement jumps into.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_MARKER_COUNTS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_MARKER_COUNTS_H

#include "etm2gcda/analysis/coverage/successions.h"

struct counted_marker
{
  const struct source_row *row;
  struct site site;
  size_t block;
  uint64_t least, most; /* Its statement began here between these times.  */
  /* It is passed whether or not the test that guards its statement holds.  */
  bool is_speculated;
  /* It follows a test that has no code, and comes before a branch.  Most
     likely the compiler knew the outcome, but it may have merged the two
     tests.  */
  bool is_assumed;
  bool has_twin; /* A statement of the same text has lost its marker.  */
};

/* A FINDING that holds for up to COUNT runs.  */
struct counted_finding
{
  struct finding finding;
  uint64_t count;
};

struct marker_counts
{
  VEC (struct counted_marker) markers; /* By address.  */
  VEC (struct counted_finding) findings;
};

/* Count the markers of the body of MAP.  */
void marker_counts_init (struct marker_counts *counts,
                         const struct source_map *map);
void marker_counts_fini (struct marker_counts *counts);

/* Return whether the effect of INSN, which is no branch, depends on the flags:
   it is in an IT block, has a condition, or is a CSEL or the like.  */
bool insn_depends_on_flags (const struct cfg_insn *insn);

#endif
