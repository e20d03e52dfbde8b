/* The markers that end one block have the address of those that open the
   next, and the line table does not say where the label between them was.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_MARKER_JOINS_H
#define ETM2GCDA_ANALYSIS_MARKERS_MARKER_JOINS_H

#include "etm2gcda/analysis/markers/markers.h"

/* Move the markers of SET that stood before a label to the way that falls
   into it.  */
void marker_joins_place (struct marker_set *set);

#endif
