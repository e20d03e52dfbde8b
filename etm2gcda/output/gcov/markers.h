/* Line counts of optimised code, from the rows that mark statements.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_MARKERS_H
#define ETM2GCDA_OUTPUT_GCOV_MARKERS_H

#include "etm2gcda/output/gcov/body.h"

/* Add to the tally the lines, branches and calls of BODY.  Return how many
   lines were left out since the trace cannot tell whether they ran.  */
size_t markers_count (const struct body *body);

#endif
