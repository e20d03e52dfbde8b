/* Whose code lies at address 0.

   Linkers put every discarded function there, and firmware has real code
   there.  The DWARF of the two looks the same, so the symbol table decides. */

#ifndef ETM2GCDA_SOURCE_ADDRESS_ZERO_H
#define ETM2GCDA_SOURCE_ADDRESS_ZERO_H

#include "etm2gcda/source/dwarf-image.h"

/* Of the ranges of DWARF's units that start at 0, keep only the true one, if
   any, and note its line sequence and function in its unit.  Where nothing
   tells which it is, keep none and warn.  */
bool address_zero_settle (struct dwarf_image *dwarf, struct diag *diag);

#endif
