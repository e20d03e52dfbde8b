/* Find the mistakes that can be found before any trace is read.  */

#ifndef ETM2GCDA_CONVERSION_PREFLIGHT_H
#define ETM2GCDA_CONVERSION_PREFLIGHT_H

#include "etm2gcda/conversion/state.h"

/* Check that CONVERSION's inputs exist, and that its outputs can be written
   and would destroy nothing.  Set its IN_PLACE_INPUT.  Call this after the
   given images are opened.  */
bool preflight_check (struct conversion *conversion, struct diag *diag);

/* Fail if an output needs debug information and no given image has any.  Call
   this only once it is certain that the inputs bring no image of their own. */
bool preflight_check_debug_info (struct conversion *conversion,
                                 struct diag *diag);

#endif
