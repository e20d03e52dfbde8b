/* A unit's functions, and the instances inlined into them.  */

#ifndef ETM2GCDA_SOURCE_SCOPE_TREE_H
#define ETM2GCDA_SOURCE_SCOPE_TREE_H

#include "etm2gcda/source/dwarf-image.h"

/* Fill in the scopes, the scope map and the abstract functions of the shown
   UNIT.  On failure it has none.  */
bool scope_tree_load (struct dwarf_image *dwarf, struct dwarf_unit *unit,
                      struct diag *diag);

/* Release them.  */
void scope_tree_clear (struct dwarf_unit *unit);

#endif
