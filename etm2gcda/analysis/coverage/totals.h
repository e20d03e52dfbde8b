/* The last steps in building the coverage model, which need all its units. */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_TOTALS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_TOTALS_H

#include "etm2gcda/analysis/coverage/coverage.h"

/* Fill in COVERAGE's files and totals from its units.  If it is strict, then
   set the count of all that is not observed to 0.  */
void totals_add_up (struct coverage *coverage);

#endif
