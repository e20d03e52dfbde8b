/* Warn of trace that was not counted, and fail if there is too much of it.  */

#ifndef ETM2GCDA_CONVERSION_LOSS_H
#define ETM2GCDA_CONVERSION_LOSS_H

#include "etm2gcda/conversion/settings.h"

/* Warn if some of the one capture in PROFILE contradicts the code of IMAGES.
   Fail if most of it does.  */
bool loss_check_capture (const struct profile *profile,
                         const struct image_set *images, struct diag *diag);

/* Warn of whatever else the whole PROFILE lacks.  Fail if it holds nothing, or
   if more was lost than --max-loss allows.  */
bool loss_check_run (const struct profile *profile,
                     const struct settings *settings, struct diag *diag);

#endif
