/* Judge what a run has decoded, and tell the user what it is worth.  */

#ifndef ETM2GCDA_CLI_SUMMARY_H
#define ETM2GCDA_CLI_SUMMARY_H

#include "etm2gcda/cli/options.h"

/* PROFILE is that of one capture.  Warn of what was retracted from it, and
   fail if that was most of its trace.  */
bool summary_check_capture (const struct profile *profile,
                            const struct image_set *images, struct diag *diag);

/* Warn of the trace that the sealed PROFILE lacks.  Fail if it is empty, or
   has lost more than OPTIONS allow.  */
bool summary_check_run (const struct profile *profile,
                        const struct options *options, struct diag *diag);

/* Report, as notes, what PROFILE holds and where OPTIONS had it written.  */
void summary_print (const struct profile *profile,
                    const struct options *options, struct diag *diag);

#endif
