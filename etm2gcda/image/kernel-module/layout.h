/* Where the sections of a module lie.  See layout_sections in Linux's
   kernel/module/main.c.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_LAYOUT_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_LAYOUT_H

#include "etm2gcda/image/kernel-module/linker.h"

/* Give each section of LINKER the address that a kernel would, from 0, and
   set the dead end.  */
void module_layout_as_kernel (struct linker *linker, struct diag *diag);

/* Give each section the address of MODEL's of that name.  Stripping keeps
   their order.  */
void module_layout_as_model (struct linker *linker, const struct image *model);

#endif
