/* The paths through the notes that an edge of the code may stand for.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_ROUTES_H
#define ETM2GCDA_ANALYSIS_NOTES_ROUTES_H

#include "etm2gcda/analysis/notes/code-graph.h"
#include "etm2gcda/analysis/notes/frame-lines.h"

/* A path from one call or branch of the notes to the block TARGET, which is
   another.  */
struct route
{
  uint32_t target;
  const uint32_t *arcs; /* They last while the visitor runs.  */
  size_t n_arcs;
  /* What it costs, and what it assumes, to take the edge for this route.  */
  unsigned cost, doubts;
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

/* Return the route of an EDGE that takes no arc of the notes, since the code
   is still on its way to the end of BLOCK.  */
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
