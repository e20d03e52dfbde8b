/* The places at which an AArch64 Linux kernel, or its vDSO, patches its own
   code.  Its ELF file lists them in three tables: the alternatives, which
   depend on the processor; the jumps of static keys; and the calls of ftrace.
   The file does not say which of them a machine has patched.  */

#ifndef ETM2GCDA_IMAGE_PATCH_SITES_H
#define ETM2GCDA_IMAGE_PATCH_SITES_H

#include "etm2gcda/image/image.h"

/* An instruction that a patch replaces, where one of the two has an atom.  */
struct patch_site
{
  uint64_t link_addr;
  uint32_t built, patched; /* The opcode in the file, and after the patch.  */
  /* The sites of one group are patched together or not at all: those of one
     feature of the processor, or of one static key.  */
  uint32_t group;
};

struct patch_sites
{
  const struct image *image;   /* It is borrowed.  */
  VEC (struct patch_site) all; /* These are ordered by address.  */
};

/* Return the sites of IMAGE, which are none unless it has such tables.  An
   entry that points outside IMAGE's code is left out.  */
struct patch_sites *patch_sites_new (const struct image *image);
void patch_sites_free (struct patch_sites *sites);

/* Return the index of the first of SITES at or after LINK_ADDR.  */
size_t patch_sites_from (const struct patch_sites *sites, uint64_t link_addr);

#endif
