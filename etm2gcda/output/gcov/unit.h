/* The coverage of one compilation unit.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_UNIT_H
#define ETM2GCDA_OUTPUT_GCOV_UNIT_H

#include "etm2gcda/output/gcov/body.h"

/* Add to CONTEXT's tally the functions of its unit, which is one of SOURCE's
   and has its rows and scopes loaded.  SYMBOLS are the image's.  Return how
   many lines were left out since the trace cannot tell whether they ran.  */
size_t unit_count (const struct body_context *context,
                   const struct source_image *source,
                   const struct symbols *symbols);

/* Return whether the compiler optimised UNIT, whose scopes are loaded.  */
bool unit_is_optimised (const struct source_unit *unit);

#endif
