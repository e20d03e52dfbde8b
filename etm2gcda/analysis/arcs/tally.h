/* What all the copies of a function in the images show of its graph, and the
   conserved flow that comes nearest to that.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_TALLY_H
#define ETM2GCDA_ANALYSIS_ARCS_TALLY_H

#include "etm2gcda/analysis/arcs/carry.h"

/* The indirect call at the graph's EVENT went COUNT times to CALLEE.  */
struct call_target
{
  size_t event;
  const struct side_graph *callee; /* NULL if the side build lacks it.  */
  double count;
};

/* All zeros is the tally of a function of which nothing is known.  */
struct tally
{
  /* These have an item for each arc, or are NULL until something is added.  */
  struct arc_evidence *arcs;
  bool *may_have_run;
  VEC (struct call_target) targets;
  /* How often a thunk was called.  A thunk has no ARCS.  */
  uint64_t thunk_calls;

  bool is_defined;  /* The debug information of an image describes it.  */
  bool has_code;    /* An image has it out of line.  */
  bool is_inlined;  /* A function that ran has a copy of it.  */
  bool is_sampled;  /* An image that has it was only sampled.  */
  bool ran_unseen;  /* Some of its runs are not in ARCS.  */
  bool is_unsolved; /* Code of its own ran, and could not be aligned.  */
};

void tally_fini (struct tally *tally);

/* Add to TALLY what COUNTS show of INSTANCE, after sharing out the counts of
   its unseen tests.  */
void tally_add (struct tally *tally, const struct side_instance *instance,
                struct carried_counts *counts);

/* Return the conserved count of each arc of GRAPH, whose TALLY has arcs.
   Return NULL if there is no such flow.  The caller owns the result.  */
uint64_t *tally_solve (const struct tally *tally,
                       const struct side_graph *graph);

#endif
