/* The last steps in building the coverage model, which need all its units. */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_TOTALS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_TOTALS_H

#include "etm2gcda/analysis/coverage/coverage.h"

/* Fill in COVERAGE's files and totals from its units.  */
void totals_add_up (struct coverage *coverage);

/* Give the count 0 to all in COVERAGE that is not observed.  */
void totals_make_strict (struct coverage *coverage);

#endif
