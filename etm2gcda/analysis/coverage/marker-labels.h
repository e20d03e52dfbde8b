/* Which of the markers at the start of a block lie before its label.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_MARKER_LABELS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_MARKER_LABELS_H

#include "etm2gcda/analysis/coverage/marker-list.h"

/* Find where the label of BLOCK lies among the markers at its address:

       if (ready) { work (); done = 1; }    <- the store was moved away
       next ();                             <- the jump lands here

   It is where the source explains the jumps best.  The markers between equally
   good places may lie on either side.
   Test: programs/expect/marker-before-label.c.  */
void marker_labels_place (struct marker_list *list, size_t block);

#endif
