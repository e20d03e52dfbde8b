/* Small neighbourhoods in a flow graph.  They find short loops at a fixed
   cost, whatever the size of the function.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_REGION_H
#define ETM2GCDA_ANALYSIS_MARKERS_REGION_H

#include "etm2gcda/analysis/cfg/cfg.h"

enum
{
  /* The most blocks that a search visits.  GCC schedules a loop as a whole if
     it has up to 10 (--param=max-sched-region-blocks).  The rest is room for
     our blocks, which also end at calls, and for those outside the loop.  */
  REGION_BLOCKS = 24
};

/* The indices of N blocks, in the order in which a search found them.  */
struct region
{
  size_t blocks[REGION_BLOCKS];
  size_t n;
};

bool region_has (const struct region *region, size_t block);

/* Add the successors of BLOCK of GRAPH to REGION, as far as it has room.  */
void region_add_successors (struct region *region, const struct cfg *graph,
                            size_t block);

/* Return the blocks of the loop of GRAPH that starts at HEADER, HEADER first.
   If there is no such loop, or it is too large, return HEADER alone.  */
struct region region_loop (const struct cfg *graph, size_t header);

/* Return whether BLOCK of GRAPH is in a short loop without calls.  If so, set
 *COUNT to the largest count of a block of that loop.  */
bool region_in_plain_loop (const struct cfg *graph, size_t block,
                           uint64_t *count);

#endif
