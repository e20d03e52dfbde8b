/* How often each statement of a function ran.  The sum of its markers is
   right where code was unrolled, duplicated or merged, once each has been put
   in the block that it belongs to.  */

#ifndef ETM2GCDA_OUTPUT_FDO_TALLY_H
#define ETM2GCDA_OUTPUT_FDO_TALLY_H

#include "etm2gcda/output/fdo/markers.h"

/* Place the markers of the new SET, and count its statements.  */
void tally_statements (struct marker_set *set);

#endif
