/* The images of a profile that get coverage.  */

#ifndef ETM2GCDA_OUTPUT_DESCRIBED_IMAGES_H
#define ETM2GCDA_OUTPUT_DESCRIBED_IMAGES_H

#include "etm2gcda/output/output.h"
#include "etm2gcda/source/source.h"

struct described_image
{
  const struct image_profile *part;
  struct source_image *source;
};

/* All zeros is an empty list.  */
struct described_images
{
  VEC (struct described_image) all;
};

/* Add to IMAGES those of OUT that have debug information, but for any that
   were only sampled.  Say of each other image that ran that it has no
   coverage.  Fail if nothing was traced, if no image is left, or if the debug
   information of one is bad.  */
bool described_images_open (struct described_images *images,
                            struct output *out, struct diag *diag);

#endif
