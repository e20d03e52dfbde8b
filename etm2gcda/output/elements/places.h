/* Name the place of an address in JSON: its image, symbol and source line.  */

#ifndef ETM2GCDA_OUTPUT_ELEMENTS_PLACES_H
#define ETM2GCDA_OUTPUT_ELEMENTS_PLACES_H

#include "etm2gcda/image/address-space.h"
#include "etm2gcda/image/symbols.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/support/json.h"

struct place_image
{
  const struct image *image;
  struct symbols symbols;
  struct source_image *source; /* NULL without debug information.  */
};

/* The images that have been looked into.  Set SOURCES, which is borrowed, and
   leave the rest all zeros.  */
struct places
{
  struct source_set *sources;
  VEC (struct place_image) images;
};

void places_fini (struct places *places);

/* Add to OBJECT the image and the link address of LOAD_ADDR in SPACE, and its
   symbol, file and line; each if it is known.  Debug information that cannot
   be read is left out with a warning.  */
void places_describe (struct places *places, json_t *object,
                      const struct address_space *space, uint64_t load_addr,
                      struct diag *diag);

#endif
