/* The input of every analysis that maps an image's counts to its source.  */

#ifndef ETM2GCDA_ANALYSIS_IMAGE_WITH_DWARF_H
#define ETM2GCDA_ANALYSIS_IMAGE_WITH_DWARF_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

/* Both pointers are borrowed.  */
struct image_with_dwarf
{
  const struct image_profile *part; /* What ran of the image; it is sealed.  */
  struct source_image *source;      /* The image's debug information.  */
};

#endif
