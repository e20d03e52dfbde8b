/* The calls that the text of a function makes by name.  They tell whether a
   function ran of which the optimiser has left no code.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_NAMED_CALLS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_NAMED_CALLS_H

#include "etm2gcda/analysis/coverage/copy-verdicts.h"

/* Append to JUDGED the calls of COPY, whose statements have VERDICTS.  */
void named_calls_add (judged_calls *judged, const struct function_copy *copy,
                      const struct copy_verdicts *verdicts);

#endif
