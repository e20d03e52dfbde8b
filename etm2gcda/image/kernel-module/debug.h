/* The relocations of a module's debug information.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_DEBUG_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_DEBUG_H

#include "etm2gcda/image/kernel-module/linker.h"

/* Relocate the debug information.  If that fails, hide it, since it would put
   all code at the same addresses.  */
void module_debug_link (struct linker *linker, struct diag *diag);

#endif
