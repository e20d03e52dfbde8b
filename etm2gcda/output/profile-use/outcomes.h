/* Telling the user what became of the functions of a side build.  */

#ifndef ETM2GCDA_OUTPUT_PROFILE_USE_OUTCOMES_H
#define ETM2GCDA_OUTPUT_PROFILE_USE_OUTCOMES_H

#include "etm2gcda/analysis/arcs/arc-counts.h"
#include "gcov-io/support/json.h"

/* Say how much of SURVEY reached COUNTS, and warn of what did not.  N_FILES
   data files were written.  Return the same as a new object for --stats.  */
json_t *outcomes_report (const struct survey *survey,
                         const struct arc_counts *counts, size_t n_files,
                         struct diag *diag);

#endif
