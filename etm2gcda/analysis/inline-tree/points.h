/* The counts of one out-of-line function, as points of the tree.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_POINTS_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_POINTS_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/analysis/markers/code-map.h"

/* Return the location of PLACE, which has a row, in its frame's function.  */
struct tree_location points_location (const struct code_map *map,
                                      struct code_place place);

/* Add the points of each frame of MAP to its one of BODIES, and set its one
   of ENTRIES to how often it was entered.  */
void points_add (const struct code_map *map, struct tree_body *const *bodies,
                 uint64_t *entries);

#endif
