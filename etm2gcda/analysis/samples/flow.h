/* The likeliest flow through a graph whose edges were sampled.

   An edge with flow X and exposure E expects X * E samples, and their number
   is taken to follow a Poisson distribution.  Of all flows that are conserved
   at each node, the one found maximises the sum of SAMPLES * log X - E * X.
   There is only one, and it is positive on every edge.  */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_FLOW_H
#define ETM2GCDA_ANALYSIS_SAMPLES_FLOW_H

#include <stdbool.h>

#include "gcov-io/support/vec.h"

/* The node from which flow enters the graph, and to which it leaves.  */
#define FLOW_OUTSIDE 0

struct flow_edge
{
  size_t from, to;
  double samples, exposure; /* Both are positive.  */
  double flow;              /* flow_solve sets this.  */
};

/* Every edge must lie on a cycle, and every node be connected to
   FLOW_OUTSIDE.  */
struct flow_graph
{
  size_t n_nodes;
  VEC (struct flow_edge) edges;
};

/* Set the flow of each edge of GRAPH.  Return false if the graph is too dense
   for that to be done in reasonable time.  */
bool flow_solve (struct flow_graph *graph);

#endif
