/* The images of a profile that have debug information.  */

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

/* Add those of OUT to IMAGES, and note each other image that ran as having no
   coverage.  Fail if none has debug information, or if one has some that is
   bad.  */
bool described_images_open (struct described_images *images,
                            struct output *out, struct diag *diag);

#endif
