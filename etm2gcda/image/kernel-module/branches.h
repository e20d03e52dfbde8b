/* The relocations of a module's branches.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_BRANCHES_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_BRANCHES_H

#include "etm2gcda/image/kernel-module/linker.h"
#include "etm2gcda/image/kernel-module/relocatable.h"

/* Aim each branch at its target in the file, or else at the dead end.  */
void branches_link (struct linker *linker);

/* Aim the branches out of a file that is loaded at BASE at the functions that
   FIND, called with DATA, knows.  */
void branches_bind (struct linker *linker, uint64_t base,
                    relocatable_finder *find, void *data);

#endif
