/* When GCC schedules a small loop as a whole, the markers that open its later
   blocks depend on nothing, so they rise to the top of the loop:

       for (i = 0; i < n; i++)
         if (cell[i] & 1)
           odd += cell[i];     <- its marker ends up above the test

   Test: etm2gcda.fdo/copied-code.sh.  */

#ifndef ETM2GCDA_ANALYSIS_MARKERS_HOISTING_H
#define ETM2GCDA_ANALYSIS_MARKERS_HOISTING_H

#include "etm2gcda/analysis/markers/markers.h"

/* Move the hoisted markers of SET back to the blocks that they came from.  */
void hoisting_undo (struct marker_set *set);

#endif
