/* The images of a profile that get coverage.  */

#ifndef ETM2GCDA_OUTPUT_IMAGES_WITH_DWARF_H
#define ETM2GCDA_OUTPUT_IMAGES_WITH_DWARF_H

#include "etm2gcda/analysis/image-with-dwarf.h"
#include "etm2gcda/output/output.h"

/* All zeros is an empty list.  */
struct images_with_dwarf
{
  VEC (struct image_with_dwarf) all;
};

/* Add to IMAGES those of OUT that have debug information, but for any that
   were only sampled.  Say of each other image that ran that it has no
   coverage.  Fail if nothing was traced, if no image is left, or if the debug
   information of one is bad.  */
bool images_with_dwarf_open (struct images_with_dwarf *images,
                             struct output *out, struct diag *diag);

#endif
