/* The ways through the notes that an edge of the code may stand for.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_ROUTES_H
#define ETM2GCDA_ANALYSIS_NOTES_ROUTES_H

#include "etm2gcda/analysis/notes/code-graph.h"
#include "etm2gcda/analysis/notes/frame-lines.h"

/* A way from one waypoint of the notes to another.  */
struct route
{
  uint32_t target;
  const uint32_t *arcs; /* Valid while the visitor runs.  */
  size_t n_arcs;
  unsigned cost, doubts; /* Of taking the edge for this route.  */
};

typedef void route_visitor (void *data, const struct route *route);

/* The two graphs of a function, which are borrowed.  */
struct routes
{
  const struct notes_graph *notes;
  const struct code_graph *code;
  struct frame_lines frame;
};

#define ANY_BLOCK UINT32_MAX

/* Call VISIT with DATA for each likely route of EDGE that starts by ARC and
   ends at TARGET, which may be ANY_BLOCK.  */
void routes_visit (const struct routes *routes, const struct code_edge *edge,
                   uint32_t arc, uint32_t target, route_visitor *visit,
                   void *data);

/* Return a quick estimate of the cost of the best route of EDGE that starts by
   ARC.  It looks no further than the next decision.  */
unsigned routes_estimate (const struct routes *routes,
                          const struct code_edge *edge, uint32_t arc);

/* Return the cost of leaving out EDGE, which never ran and starts by ARC.  */
unsigned routes_give_up (const struct routes *routes,
                         const struct code_edge *edge, uint32_t arc);

/* Return the route of an EDGE that stays on its way to the end of BLOCK.  */
struct route routes_stay (const struct routes *routes,
                          const struct code_edge *edge, uint32_t block);

/* Return the cost of taking NODE for the call or decision that ends BLOCK, or
   NO_FIT if it cannot be that.  */
unsigned routes_fit (const struct routes *routes, uint32_t node,
                     uint32_t block);

enum
{
  NO_FIT = 1000
};

#endif
