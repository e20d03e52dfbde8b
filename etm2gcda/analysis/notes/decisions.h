/* The ways in which branches of the code may make up a decision of the notes.

   One decision can take several branches: a switch becomes a tree of
   comparisons and tables, and a 32-bit core compares 64-bit numbers by
   halves.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_DECISIONS_H
#define ETM2GCDA_ANALYSIS_NOTES_DECISIONS_H

#include "etm2gcda/analysis/notes/routes.h"

struct decision_edge
{
  uint32_t edge;
  uint32_t arc; /* NO_ARC if it leads to another branch of the decision.  */
};

struct decision
{
  const struct decision_edge *edges; /* They last while the visitor runs.  */
  size_t n_edges;
  unsigned cost, doubts;
};

typedef void decision_visitor (void *data, const struct decision *decision);

/* Call VISIT with DATA for each likely way to take the branch or table HEAD
   for the start of the decision that ends BLOCK.  */
void decisions_visit (const struct routes *routes, uint32_t head,
                      uint32_t block, decision_visitor *visit, void *data);

#endif
