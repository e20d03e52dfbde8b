/* The counts of one out-of-line function, as points of the tree.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_POINTS_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_POINTS_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/analysis/function.h"
#include "etm2gcda/source/discriminator.h"

/* Return the location of ROW in FUNCTION.  SCHEME tells how to read the row's
   discriminator.  */
struct tree_location points_location (const struct tree_function *function,
                                      enum discriminator_scheme scheme,
                                      const struct source_row *row);

/* Add the points of each frame I of VIEW to BODIES[I], and set ENTRIES[I] to
   how often the frame was entered.  SCHEME is as for points_location.  */
void points_add (const struct function_view *view,
                 enum discriminator_scheme scheme,
                 struct tree_body *const *bodies, uint64_t *entries);

#endif
