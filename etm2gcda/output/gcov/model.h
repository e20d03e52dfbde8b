/* The coverage model that the outputs of a run share.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_MODEL_H
#define ETM2GCDA_OUTPUT_GCOV_MODEL_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/output/output.h"

/* Return the coverage of OUT's traced images, which OUT owns.  The first call
   builds it, gives its warnings and adds it to --stats.  Fail with NULL if
   nothing was traced, or no line is left.  */
const struct coverage *output_coverage (struct output *out, struct diag *diag);

#endif
