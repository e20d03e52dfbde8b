/* Tell at which exit a group of branches is true.  A branch does not say
   whether its condition is the source's or the inverse, but GCC without
   optimisation lays the code out in the order of the source.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_TRUE_EXIT_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_TRUE_EXIT_H

#include "etm2gcda/analysis/conditions/placed-code.h"
#include "etm2gcda/analysis/conditions/short-circuit.h"

/* Return the number of the exit at which GROUP, of CODE, is true.  */
bool true_exit_of (const struct placed_code *code,
                   const struct branch_group *group);

#endif
