/* A unit's functions, and the instances inlined into them.  */

#ifndef ETM2GCDA_SOURCE_SCOPE_TREE_H
#define ETM2GCDA_SOURCE_SCOPE_TREE_H

#include "etm2gcda/source/dwarf-image.h"

/* Fill in the scopes, the scope map, and the abstract and discarded functions
   of UNIT, which is listed.  On failure it has none.  */
bool scope_tree_load (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      struct diag *diag);

#endif
