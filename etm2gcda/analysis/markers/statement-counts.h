/* How often each statement of a function ran.  The sum of its markers is
   right where code was unrolled, duplicated or merged, once each has been put
   in the block that it belongs to.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_STATEMENT_COUNTS_H
#define ETM2GCDA_ANALYSIS_MARKERS_STATEMENT_COUNTS_H

#include "etm2gcda/analysis/markers/markers.h"

/* Move the markers of SET, fresh from markers_init, to the blocks that they
   belong to, and set the COUNT and DOUBT of its statements.  */
void statement_counts_sum (struct marker_set *set);

#endif
