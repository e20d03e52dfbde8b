/* Which outcomes of a decision's terms a run has covered, going by the counts
   of its branches and of its paths.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_OUTCOMES_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_OUTCOMES_H

#include "etm2gcda/analysis/conditions/decision.h"
#include "etm2gcda/analysis/coverage/coverage.h"

/* Return the coverage of DECISION, without its file and line.  PATHS is the
   sorted image_profile.paths of the decision's image.  */
struct coverage_decision outcomes_of (const struct decision *decision,
                                      const struct pair_map *paths);

/* Make all the outcomes of RESULT undecided that are not covered.  */
void outcomes_doubt_all (struct coverage_decision *result);

#endif
