/* GCC inlines the first test of a function, and leaves the rest out of line as
   NAME.part.N:

       if (x % 7 != 0)
         return;            <- inlined into each caller
       report (x); ...      <- in the part

   The compiler that reads the profile knows the function only as a whole.
   Test: etm2gcda.fdo/copied-code.sh.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_PARTS_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_PARTS_H

#include "etm2gcda/analysis/inline-tree/tree.h"

/* Share the counts of each part of TREE among the copies of its function that
   call it.  Afterwards no part has a body.  */
void parts_merge (struct tree *tree);

#endif
