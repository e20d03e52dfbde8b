/* The arcs of which the code shows nothing.  An alignment takes one way
   through a test that has become a conditional move, and leaves the other at
   0.  But GCC takes 0 to mean that the code is dead.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_UNSEEN_ARCS_H
#define ETM2GCDA_ANALYSIS_ARCS_UNSEEN_ARCS_H

#include "etm2gcda/analysis/arcs/carry.h"

/* One instance of a graph, with what the code shows of it.  */
struct instance_evidence
{
  const struct side_graph *graph;
  struct arc_evidence *arcs;           /* One for each of GRAPH's arcs.  */
  const struct point_evidence *points; /* One for each of GRAPH's events.  */
  const struct alignment *alignment;
  const struct carried_counts *counts; /* Those of all instances.  */
  size_t first_point; /* Where the instance's points start.  */
};

/* Where the code has no branch for a test of INSTANCE, and would look the same
   whichever way the test went, share the test's count as GCC guessed, or as
   the returns of an inlined callee show.  As much
   enters and leaves every block as before.  */
void unseen_arcs_share (struct instance_evidence instance);

/* Set MAY_HAVE_RUN for each arc of INSTANCE that has no count, and that
   control can have taken without a sign in the code.  */
void unseen_arcs_find (struct instance_evidence instance, bool *may_have_run);

#endif
