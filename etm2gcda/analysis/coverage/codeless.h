/* The functions that were compiled, but have no code of their own in the
   image: the linker dropped them, they were folded into another, or the
   optimiser inlined them and left nothing.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_CODELESS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_CODELESS_H

#include "etm2gcda/analysis/coverage/parallel.h"

/* Add those functions to the reports of the N UNITS of one image, whose code
   has been counted.  Take back the counts that folding makes doubtful.  */
void codeless_add (struct unit_result *units, size_t n,
                   const struct source_files *files);

#endif
