/* An order of an image's functions that keeps hot code together, and each
   function near its main caller.  It needs symbols, but no debug information.

   This is call-chain clustering (Ottoni and Maher's C3), as in BOLT and lld.
   doc/internals/autofdo.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_ORDER_ORDER_H
#define ETM2GCDA_ANALYSIS_ORDER_ORDER_H

#include "etm2gcda/profile/profile.h"

/* The symbols are borrowed from the image.  */
typedef VEC (const struct symbol *) function_order;

/* Fill the empty ORDER with the functions of PART that ran.  It stays empty if
   no symbol covers code that ran.  */
void order_functions (function_order *order, const struct image_profile *part);

#endif
