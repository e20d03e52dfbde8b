/* Relocatable ELF files, which is what kernel modules are.

   Their link addresses are offsets from the module's base, as the kernel lays
   it out.  Init code, which the kernel puts elsewhere and soon frees, comes
   after the rest and is in no segment.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_RELOCATABLE_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_RELOCATABLE_H

#include "etm2gcda/image/image.h"
#include "etm2gcda/image/kernel-module/branches.h"

/* If FILE is a relocatable ELF file, replace it by a copy that looks linked:
   it has segments, addresses and relocated debug information, and its branches
   lead to their targets or else to the dead end.  If FILE is the separate
   debug file of an image, give that as MODEL, and else NULL.  */
bool relocatable_link (struct whole_file *file, const struct image *model,
                       struct diag *diag);

/* Return the dead end of the relocatable IMAGE: the link address, just past
   its code, to which every branch goes whose target is not known.  */
uint64_t relocatable_dead_end (const struct image *image);

/* Return a copy of the relocatable IMAGE, loaded at BASE, whose calls lead to
   the functions that FIND knows.  It has IMAGE's identity.  */
struct image *relocatable_bind (const struct image *image, uint64_t base,
                                module_symbol_finder *find, void *data);

#endif
