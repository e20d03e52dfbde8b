/* Check what a branch stack says against the code.  A stack may lack entries,
   or be of another build.  Where the code is missing or is not Arm's, all
   that can be checked is the order and the distance of two addresses.  */

#ifndef ETM2GCDA_DECODE_STACK_CHECK_H
#define ETM2GCDA_DECODE_STACK_CHECK_H

#include "etm2gcda/image/image.h"

/* Return whether IMAGE has instructions to check a stack against.  */
bool stack_check_has_code (const struct image *image);

/* Return whether IMAGE may have a branch at FROM that goes to *TO, or to
   another image if TO is NULL.  */
bool stack_check_branch (const struct image *image, uint64_t from,
                         const uint64_t *to);

/* Return whether IMAGE may run from START to the instruction at LAST without
   taking a branch.  */
bool stack_check_range (const struct image *image, uint64_t start,
                        uint64_t last);

#endif
