/* How many turns of a source loop one pass of a vectorized block makes.  GCC
   records that only from release 16.  But it keeps a scalar copy of the loop
   for the last turns, and the two move memory in that proportion.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_VECTOR_FACTOR_H
#define ETM2GCDA_ANALYSIS_MARKERS_VECTOR_FACTOR_H

#include "etm2gcda/analysis/markers/markers.h"

/* Return whether BLOCK computes on A64 vectors, beyond making constants and
   copies.  */
bool vector_is_in_block (const struct code_map *map, size_t block);

/* Set the factor of each marker of SET that is in A64 vector code, if its
   statement has a scalar copy.  */
void vector_factors_find (struct marker_set *set);

#endif
