/* Judge what a run has decoded, and tell the user what it is worth.  */

#ifndef ETM2GCDA_VERDICT_H
#define ETM2GCDA_VERDICT_H

#include "etm2gcda/options.h"

/* PROFILE is that of one capture.  Warn of what was retracted from it, and
   fail if that was most of its trace.  */
bool verdict_on_capture (const struct profile *profile,
                         const struct image_set *images, struct diag *diag);

/* Warn of the trace that the sealed PROFILE lacks.  Fail if it is empty, or
   has lost more than OPTIONS allow.  */
bool verdict_on_run (const struct profile *profile,
                     const struct options *options, struct diag *diag);

/* Report, as notes, what PROFILE holds and where OPTIONS had it written.  */
void verdict_summarize (const struct profile *profile,
                        const struct options *options, struct diag *diag);

#endif
