/* The conserved flow that is nearest to given counts: a circulation of least
   cost, where each arc charges for every unit that it is moved from its
   target.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_CIRCULATION_H
#define ETM2GCDA_ANALYSIS_ARCS_CIRCULATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct circulation_arc
{
  size_t from, to; /* The indices of two nodes.  */
  int64_t target;  /* The flow that costs nothing; it is not negative.  */
  int64_t least;   /* The flow may not be less than this, nor negative.  */
  /* The cost of each unit above TARGET, and below it.  Both are positive.  */
  int32_t cost_above, cost_below;
  int64_t flow; /* circulation_solve sets this.  */
};

/* Set the flow of the N_ARCS ARCS among N_NODES nodes, so that as much enters
   each node as leaves it.  The targets must add up to less than 2^62.  Return
   false if no flow keeps to the lower bounds, or if the work grows out of
   proportion to the graph.  */
bool circulation_solve (struct circulation_arc *arcs, size_t n_arcs,
                        size_t n_nodes);

#endif
