/* Add the samples of one capture to the sampled counts of a profile.  */

#ifndef ETM2GCDA_DECODE_CODE_SAMPLES_H
#define ETM2GCDA_DECODE_CODE_SAMPLES_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/profile/profile.h"
#include "gcov-io/support/maps.h"

/* Set PROFILE, which is borrowed, and leave the rest zeros.  */
struct code_samples
{
  struct profile *profile;
  VEC (struct sampled_image) images; /* The images that samples have named.  */
  /* The index in IMAGES for each image's pointer_key.  */
  struct index_map image_index;
};

void code_samples_fini (struct code_samples *samples);

void code_samples_add (struct code_samples *samples,
                       const struct code_sample *sample);

/* Add the load or the mispredict SAMPLE.  */
void code_samples_add_pmu (struct code_samples *samples,
                           const struct pmu_sample *sample);

/* Warn of the branch stacks and SPE branches that contradict the code.  An
   image that most of them contradict is another build, and loses all its
   sampled counts.  Call this at the end of a capture.  */
void code_samples_finish (struct code_samples *samples, struct diag *diag);

#endif
