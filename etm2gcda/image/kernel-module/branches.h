/* The relocations of a module's branches.  */

#ifndef ETM2GCDA_IMAGE_KERNEL_MODULE_BRANCHES_H
#define ETM2GCDA_IMAGE_KERNEL_MODULE_BRANCHES_H

#include <stdbool.h>
#include <stdint.h>

struct linker;

/* If NAME is a known function, set *LOAD_ADDR to it, with bit 0 set if it is
   Thumb, and return true.  */
typedef bool module_symbol_finder (void *data, const char *name,
                                   uint64_t *load_addr);

/* Aim each branch at its target in the file, or else at the dead end; see
   relocatable_dead_end.  */
void module_branches_link (struct linker *linker);

/* Aim the branches out of a file that is loaded at BASE at the functions that
   FIND, called with DATA, knows.  */
void module_branches_bind (struct linker *linker, uint64_t base,
                           module_symbol_finder *find, void *data);

#endif
