/* The object-code coverage that the outputs of a run share.  */

#ifndef ETM2GCDA_OUTPUT_OBJECT_MODEL_H
#define ETM2GCDA_OUTPUT_OBJECT_MODEL_H

#include "etm2gcda/analysis/object-code/object-code.h"
#include "etm2gcda/output/output.h"

/* Return the object-code coverage of OUT's images, which OUT owns.  The first
   call builds it, and adds it to the summary and to --stats.  Fail with NULL
   if nothing was traced, or if the code of no image is at hand.  */
const struct object_code *output_object_code (struct output *out,
                                              struct diag *diag);

#endif
