/* How often each of GCC's statement markers was passed for its own statement.

   That need not be the count of the instruction at its address.  The marker
   may lie before a label at that address, ahead of the test that guards it, or
   in code that another statement jumps into.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_MARKER_COUNTS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_MARKER_COUNTS_H

#include "etm2gcda/analysis/coverage/counted-marker.h"

/* Count the markers of the body of MAP.  */
void marker_counts_init (struct marker_counts *counts,
                         const struct source_map *map);
void marker_counts_fini (struct marker_counts *counts);

#endif
