/* When GCC schedules a small loop as a whole, the markers that open its later
   blocks depend on nothing, and rise as far as a call lets them.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_HOISTING_H
#define ETM2GCDA_ANALYSIS_MARKERS_HOISTING_H

#include "etm2gcda/analysis/markers/markers.h"

/* Move such markers of SET to the blocks that they came from.  */
void hoisting_undo (struct marker_set *set);

#endif
