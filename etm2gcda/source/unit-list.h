/* Listing an image's compilation units, and the code that each covers.  */

#ifndef ETM2GCDA_SOURCE_UNIT_LIST_H
#define ETM2GCDA_SOURCE_UNIT_LIST_H

#include "etm2gcda/source/dwarf-image.h"

/* Fill in the units of DWARF, which has just been opened, with their names and
   ranges, and its map from addresses to units.  */
bool unit_list_read (struct dwarf_image *dwarf, struct diag *diag);

#endif
