/* The markers that end one block have the address of those that open the
   next, and the line table does not say where the label between them was.  */

#ifndef ETM2GCDA_OUTPUT_FDO_LABELS_H
#define ETM2GCDA_OUTPUT_FDO_LABELS_H

#include "etm2gcda/output/fdo/markers.h"

/* Move the markers of SET that stood before a label to the way that falls
   into it.  */
void labels_place_markers (struct marker_set *set);

#endif
