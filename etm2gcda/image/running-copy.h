/* The code of an image as it was in memory.  Linux patches itself, its modules
   and its vDSO as it boots, so a trace follows other code than their files. */

#ifndef ETM2GCDA_IMAGE_RUNNING_COPY_H
#define ETM2GCDA_IMAGE_RUNNING_COPY_H

#include "etm2gcda/image/image-set.h"

/* Return IMAGE with the code that MEMORY has in its place, where a link
   address of IMAGE plus BIAS is one of MEMORY.  The result lasts as long as
   SET, and is IMAGE itself if nothing differs.  Counts in a copy go to IMAGE.
   Return NULL if so much differs that MEMORY cannot hold that build.  */
const struct image *running_copy (struct image_set *set,
                                  const struct image *image,
                                  const struct image *memory, uint64_t bias);

#endif
