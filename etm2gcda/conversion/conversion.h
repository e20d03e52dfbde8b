/* A conversion: read every input into one profile, and write every output
   from it.  */

#ifndef ETM2GCDA_CONVERSION_CONVERSION_H
#define ETM2GCDA_CONVERSION_CONVERSION_H

#include "etm2gcda/conversion/state.h"

/* Start CONVERSION.  SETTINGS must outlast it.  */
void conversion_init (struct conversion *conversion,
                      const struct settings *settings,
                      struct conversion_watcher watcher);
void conversion_fini (struct conversion *conversion);

/* Read the inputs and write the outputs.  A failure changes no output, unless
   --every has written it before.  */
bool conversion_run (struct conversion *conversion, struct diag *diag);

#endif
