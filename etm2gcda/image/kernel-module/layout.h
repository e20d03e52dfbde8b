/* Where the sections of a module lie.  See layout_sections in Linux's
   kernel/module/main.c.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_LAYOUT_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_LAYOUT_H

#include "etm2gcda/image/kernel-module/linker.h"

/* Give each section of LINKER the address that a kernel would, from 0, and set
   LINKER's DEAD_END.  */
void module_layout_as_kernel (struct linker *linker, struct diag *diag);

/* Give each section of LINKER the address of MODEL's section of that name.
   Sections of one name pair off in order, which stripping keeps.  */
void module_layout_as_model (struct linker *linker, const struct image *model);

#endif
