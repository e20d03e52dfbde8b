/* GCC up to 15 has no threshold of hotness for AutoFDO: it unrolls, vectorises
   and inlines whatever has a count of 2 or more.

       void make_table (void)            <- called once
       { for (i = 0; i < 256; i++)       <- unrolled 8 times, for nothing
           table[i] = ...; }

   So the counts of code that takes no noticeable time are written as 0, and
   GCC optimises it for size.  Test: etm2gcda.fdo/cold-code.sh.  */

#ifndef ETM2GCDA_ANALYSIS_AFDO_COLD_H
#define ETM2GCDA_ANALYSIS_AFDO_COLD_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/profile/profile.h"

/* Return the least count of hot code in PART.  All the code below it together
   runs only a small share of PART's instructions.  */
uint64_t cold_threshold (const struct image_profile *part);

/* Clear the counts of each body of TREE in which nothing runs THRESHOLD times,
   not even through its calls.  */
void cold_clear (struct tree *tree, uint64_t threshold);

#endif
