/* How many turns of a source loop one pass of a vectorised block makes.  GCC
   keeps a scalar copy of the loop for the last turns, and the two copies move
   memory in that proportion:

       for (i = 0; i < n; i++)
         out[i] = in[i] * 3;     <- stores 16 bytes a pass, or 4 in the scalar
                                    copy, so a pass is 4 turns

   GCC 16 records the factor in the discriminators of instructions, but not in
   those of markers.  Tests: etm2gcda.fdo/copied-code.sh and
   recorded-factor.sh.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_VECTOR_FACTOR_H
#define ETM2GCDA_ANALYSIS_MARKERS_VECTOR_FACTOR_H

#include "etm2gcda/analysis/markers/markers.h"

/* Return whether BLOCK computes on A64 vectors, beyond making constants and
   copies.  */
bool vector_is_in_block (const struct function_view *view, size_t block);

/* Set the factor of each marker of SET that is in vector code.  It is the one
   that the compiler recorded, or else, for A64, the one that a scalar copy of
   the statement shows.  */
void vector_factors_find (struct marker_set *set);

#endif
