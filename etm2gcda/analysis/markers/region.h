/* Small neighbourhoods in a flow graph.  They find short loops at a fixed
   cost, whatever the size of the function.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_REGION_H
#define ETM2GCDA_ANALYSIS_MARKERS_REGION_H

#include "etm2gcda/analysis/markers/code-map.h"

enum
{
  /* GCC schedules a loop as a whole if it has up to 10 blocks.  Ours also end
     at calls, and a search meets blocks outside the loop.  */
  REGION_BLOCKS = 24
};

/* Blocks, in the order in which a search found them.  */
struct region
{
  size_t blocks[REGION_BLOCKS];
  size_t n;
};

bool region_has (const struct region *region, size_t block);

/* Add the successors of BLOCK, as far as REGION has room.  */
void region_add_successors (struct region *region, const struct code_map *map,
                            size_t block);

/* Return the blocks of the loop that HEADER heads, HEADER first.  If it heads
   none that fits, that is the only one.  */
struct region region_loop (const struct code_map *map, size_t header);

/* Return whether BLOCK is in a short loop without calls.  If so, set *COUNT
   to the largest count in that.  */
bool region_in_plain_loop (const struct code_map *map, size_t block,
                           uint64_t *count);

#endif
