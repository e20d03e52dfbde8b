/* The markers that end one block have the same address as those that open the
   next, and the line table does not say where the label between them was:

       if (x)
         y = 0;       <- it needs no instruction, so its marker is at the join
       use (y);       <- and so is this one, though it runs more often

   Test: etm2gcda.fdo/copied-code.sh.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_MARKER_JOINS_H
#define ETM2GCDA_ANALYSIS_MARKERS_MARKER_JOINS_H

#include "etm2gcda/analysis/markers/markers.h"

/* Move the markers of SET that stood before a label to the arc that falls
   into that label.  */
void marker_joins_place (struct marker_set *set);

#endif
