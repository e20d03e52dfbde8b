/* The functions that calls reach through the linker's stubs: entries of the
   procedure linkage table (PLT), and veneers.  */

#ifndef ETM2GCDA_IMAGE_PLT_H
#define ETM2GCDA_IMAGE_PLT_H

#include "etm2gcda/image/symbols.h"

/* A word of the global offset table that a PLT entry jumps through.  */
struct plt_slot
{
  uint64_t link_addr;
  const char *name; /* The function that the loader puts there.  */
};

struct plt
{
  const struct image *image;
  const struct symbols *symbols;
  VEC (struct plt_slot) slots; /* They are sorted by address.  */
};

/* Read the relocations of IMAGE.  It and its SYMBOLS must outlast PLT.  */
void plt_init (struct plt *plt, const struct image *image,
               const struct symbols *symbols);
void plt_fini (struct plt *plt);

/* Return the name of the function that BRANCH reaches, directly or through a
   stub, or NULL if that is not known.  It is borrowed from the image.  */
const char *plt_callee (const struct plt *plt, const struct insn *branch);

#endif
