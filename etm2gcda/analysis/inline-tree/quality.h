/* Telling the user how far a compiler's profile can be trusted.
   Test: etm2gcda.fdo/quality.sh.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_QUALITY_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_QUALITY_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

/* Return whether the trace PART is so short that a longer one would reach much
   more of the code that SOURCE describes.  */
bool quality_is_sparse (const struct image_profile *part,
                        const struct source_image *source);

/* Note what share of PART's instructions reached TREE, the profile of OPTION.
   Warn of hot code that SOURCE does not describe, and of too short a trace. */
void quality_report (const struct tree *tree, const struct image_profile *part,
                     const struct source_image *source, const char *option,
                     struct diag *diag);

#endif
