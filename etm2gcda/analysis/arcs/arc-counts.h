/* The counters that an instrumented build would have had, for each function
   of a side build.  doc/internals/profile-use.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_ARC_COUNTS_H
#define ETM2GCDA_ANALYSIS_ARCS_ARC_COUNTS_H

#include "etm2gcda/analysis/arcs/survey.h"

enum outcome
{
  OUTCOME_COUNTED,
  OUTCOME_NEVER_RAN, /* Its counters are all 0.  */

  /* The rest are left out of the profile.  */
  OUTCOME_UNSOLVED,    /* Its code ran, and could not be aligned.  */
  OUTCOME_UNSEEN,      /* It ran, but has no code of its own to show how.  */
  OUTCOME_NOT_SAMPLED, /* No sample fell in it, so it may have run.  */
  OUTCOME_NOT_LINKED,  /* No image's debug information has it.  */
  N_OUTCOMES
};

struct function_counts
{
  enum outcome outcome;
  /* The value of each arc counter, in the order of the data file.  It is empty
     if the function is left out.  */
  VEC (uint64_t) arcs;
  /* For each indirect call: how often it was made, a number N, and N pairs of
     a callee's ident and its calls.  It is empty if no callee is known.  */
  VEC (uint64_t) indirect_calls;
};

struct arc_counts
{
  size_t n;
  struct function_counts *functions; /* One for each of the build's graphs.  */
  uint64_t largest;                  /* The largest of all arc counters.  */
};

/* Work out the COUNTS from SURVEY, which has had all its images.  */
void arc_counts_init (struct arc_counts *counts, struct survey *survey);
void arc_counts_fini (struct arc_counts *counts);

#endif
