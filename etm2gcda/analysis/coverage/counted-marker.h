/* A marker with its counts, as marker-counts.h works them out.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COUNTED_MARKER_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COUNTED_MARKER_H

#include "etm2gcda/analysis/coverage/successions.h"

struct counted_marker
{
  const struct source_row *row;
  struct site site;
  size_t block;
  /* Its statement began here at least LEAST times, and at most MOST times.  */
  uint64_t least, most;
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

#endif
