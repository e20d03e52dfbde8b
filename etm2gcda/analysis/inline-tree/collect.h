/* From an image's counts by address to its tree.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_COLLECT_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_COLLECT_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/discriminator.h"

/* Fill the empty TREE with the functions of PART that ran, for a
   compiler whose discriminators are of SCHEME.  SOURCE is the debug
   information of PART's image.  Fail if no function with debug information
   ran.  */
bool collect_tree (struct tree *tree, struct source_image *source,
                   const struct image_profile *part,
                   enum discriminator_scheme scheme, struct diag *diag);

/* Add to TREE, with empty bodies, the other functions of PART's image: those
   that never ran, and those that ran only inlined.  */
bool collect_idle_functions (struct tree *tree, struct source_image *source,
                             const struct image_profile *part,
                             enum discriminator_scheme scheme,
                             struct diag *diag);

#endif
