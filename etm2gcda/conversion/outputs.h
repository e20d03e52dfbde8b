/* Write the outputs of a conversion.  */

#ifndef ETM2GCDA_CONVERSION_OUTPUTS_H
#define ETM2GCDA_CONVERSION_OUTPUTS_H

#include "etm2gcda/conversion/state.h"

/* Leave in PROFILE the images that the outputs are for, and seal it.  */
void outputs_select_images (const struct conversion *conversion,
                            struct profile *profile);

/* Write every output from the sealed PROFILE, all or none, and list them in
   CONVERSION.  If STATS is not NULL, set *STATS to the figures that the
   outputs gave, which the caller releases.  */
bool outputs_write (struct conversion *conversion,
                    const struct profile *profile, json_t **stats,
                    struct diag *diag);

/* Write the outputs from what CONVERSION has read, and from SO_FAR, the counts
   of the capture that is being read.  Neither is changed.  This never fails,
   since the capture must go on, but it warns of a failure to write.  */
void outputs_write_interim (struct conversion *conversion,
                            const struct profile *so_far, struct diag *diag);

#endif
