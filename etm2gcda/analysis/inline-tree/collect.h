/* From an image's counts by address to its tree.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_COLLECT_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_COLLECT_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/discriminator.h"

/* Fill the empty TREE with the functions of each unit of PART that ran, for a
   compiler whose discriminators are of SCHEME.  Fail if no function with debug
   information ran.  */
bool collect_tree (struct tree *tree, struct source_set *sources,
                   const struct image_profile *part,
                   enum discriminator_scheme scheme, struct diag *diag);

#endif
