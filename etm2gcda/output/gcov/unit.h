/* The coverage of one compilation unit.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_UNIT_H
#define ETM2GCDA_OUTPUT_GCOV_UNIT_H

#include "etm2gcda/output/gcov/body.h"

/* Add to CONTEXT's tally the functions of its unit, which is one of SOURCE's
   and has its rows and scopes loaded.  CONTEXT's BY_GCC and CODE_LINES need
   not be set.  Return how many lines are left out since the trace does not
   tell whether they ran.  */
size_t unit_count (struct body_context context,
                   const struct source_image *source);

#endif
