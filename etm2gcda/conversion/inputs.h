/* Read every input of a conversion into its profile.  */

#ifndef ETM2GCDA_CONVERSION_INPUTS_H
#define ETM2GCDA_CONVERSION_INPUTS_H

#include "etm2gcda/conversion/state.h"

/* Read the inputs that CONVERSION's settings name, and print --elements.  */
bool inputs_read (struct conversion *conversion, struct diag *diag);

#endif
