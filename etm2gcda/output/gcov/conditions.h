/* --conditions: the decisions of the coverage model, and their summary.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_CONDITIONS_H
#define ETM2GCDA_OUTPUT_GCOV_CONDITIONS_H

#include "etm2gcda/analysis/conditions/conditions.h"
#include "etm2gcda/output/gcc-version.h"

/* Note in DIAG how many outcomes of COVERAGE are covered, and why UNDECIDED
   are so.  Add the same to the member "coverage" of STATS.  */
void conditions_summarise (const struct coverage *coverage,
                           const struct undecided_outcomes *undecided,
                           json_t *stats, struct diag *diag);

/* Fail if COVERAGE has conditions, and the gcov of VERSION cannot read them.
 */
bool conditions_check_version (const struct coverage *coverage,
                               struct gcc_version version, struct diag *diag);

#endif
