/* Carrying the counts of a function's code over to the side build, along
   their alignment.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_CARRY_H
#define ETM2GCDA_ANALYSIS_ARCS_CARRY_H

#include "etm2gcda/analysis/arcs/alignment.h"

/* What the code shows of one arc of an expansion.  */
struct arc_evidence
{
  double count;
  double seen; /* The part of COUNT that a matched branch took.  */
};

/* What the code shows of one point of an expansion.  */
struct point_evidence
{
  double matched; /* How often an event of the code that matches it ran.  */
  double missed;  /* How often it was passed with no such event.  */
  /* An event of the code matches it, whether that ran or not.  */
  bool has_code;
  /* An event of the code at its position ran, and was matched with nothing. */
  bool is_disputed;
};

/* The call that ends the machine's BLOCK was made COUNT times as the side
   build's call at POINT.  */
struct matched_call
{
  size_t point, block;
  double count;
};

struct carried_counts
{
  /* The counts were carried along this alignment.  */
  const struct alignment *alignment;
  struct arc_evidence *arcs;     /* One for each arc of the expansion.  */
  struct point_evidence *points; /* One for each point of the expansion.  */
  VEC (struct matched_call) indirect_calls;
  /* How many calls and tests the code ran, and how many of them were matched.
   */
  double n_branches, n_matched_branches;
};

/* Fill in COUNTS from ALIGNMENT, whose code is entered at the point START.  */
void carry_counts (struct carried_counts *counts,
                   const struct alignment *alignment, uint32_t start);
void carried_counts_fini (struct carried_counts *counts);

#endif
