/* The lines that an instrumented build would list for one copy of an optimised
   function, with their counts.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COPY_LINES_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COPY_LINES_H

#include "etm2gcda/analysis/coverage/copy-verdicts.h"

/* Add to REPORT the lines and the calls of COPY.  VERDICTS is NULL if COPY has
   no syntax; each line then goes by its own observations.  */
void copy_lines_add (struct unit_report *report,
                     const struct function_copy *copy,
                     const struct copy_verdicts *verdicts);

#endif
