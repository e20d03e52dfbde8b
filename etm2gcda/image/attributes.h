/* The build attributes of a 32-bit Arm ELF file.  */

#ifndef ETM2GCDA_IMAGE_ATTRIBUTES_H
#define ETM2GCDA_IMAGE_ATTRIBUTES_H

#include "etm2gcda/image/image.h"
#include "gcov-io/support/cursor.h"

/* Set IMAGE's core profile and architecture from SECTION, which covers its
   .ARM.attributes.  They only choose defaults, so damage is passed over.  */
void attributes_read (struct image *image, struct cursor section);

#endif
