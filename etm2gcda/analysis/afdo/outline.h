/* GCC decides what to inline into a function by the function's own body in the
   profile, and reads that body wherever it does not inline as the binary did:

       static void step (int x) { ... }     <- in the binary it is only inlined
       for (i = 0; i < 1000; i++)
         step (i);

   Test: etm2gcda.fdo/fitted-to-gcc.sh.  */

#ifndef ETM2GCDA_ANALYSIS_AFDO_OUTLINE_H
#define ETM2GCDA_ANALYSIS_AFDO_OUTLINE_H

#include "etm2gcda/analysis/inline-tree/tree.h"

/* Give each function of TREE that ran only inlined, or nearly so, a body that
   is the sum of its copies.  GCC reads the profile before it inlines across
   units, so with LTO the copies are added to any body.  */
void outline_copies (struct tree *tree);

#endif
