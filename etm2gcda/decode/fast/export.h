/* Turn the counts of a graph into the ranges and branches of a profile.  */

#ifndef ETM2GCDA_DECODE_FAST_EXPORT_H
#define ETM2GCDA_DECODE_FAST_EXPORT_H

#include "etm2gcda/decode/fast/graph.h"
#include "etm2gcda/profile/profile.h"

/* Add GRAPH's counts to PROFILE.  Every indirect branch that was taken is put
   down as leaving its image.  */
void export_graph (const struct graph *graph, struct profile *profile);

/* Correct what export_graph put down for one indirect branch: the branch
   before the NODE_AWAIT went COUNT times to the node TARGET.  */
void export_arrival (const struct graph *graph, uint32_t await,
                     uint32_t target, uint64_t count, struct profile *profile);

#endif
