/* The one way in which an output takes samples.  They become a part with the
   ranges and branches that a trace would most likely have had.  Its
   IS_ESTIMATE is set: a function that has no count there may still have run.
 */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_ESTIMATES_H
#define ETM2GCDA_ANALYSIS_SAMPLES_ESTIMATES_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

struct estimates
{
  /* One for each image of the profile, in the same order.  It is an estimate
     if the image has samples of the chosen event, and else the profile's own
     part.  All are sealed.  */
  VEC (const struct image_profile *) parts;
};

/* Make the ESTIMATES of the sealed PROFILE, which must outlast them.  EVENT is
   the value of --event, or NULL; see events_choose.  SOURCES, unless it is
   NULL, tells where the functions of a stripped image lie.  Call
   estimates_fini even if this fails.  */
bool estimates_init (struct estimates *estimates,
                     const struct profile *profile, struct source_set *sources,
                     const char *event, struct diag *diag);
void estimates_fini (struct estimates *estimates);

/* Return the samples that PART was estimated from, or NULL if it is no
   estimate.  Their tables are sorted, and scaled so that a sample of the mean
   period counts 1.  Every entry counts at least 1.  */
const struct sampled_counts *
estimate_samples (const struct image_profile *part);

/* Return whether the estimate PART has Arm code, and so was smoothed over its
   flow graphs.  If not, its ranges cover only what samples showed, and each
   ends one byte into its last instruction.  */
bool estimate_is_smoothed (const struct image_profile *part);

#endif
