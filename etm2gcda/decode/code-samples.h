/* Add samples to the sampled counts of a profile.  */

#ifndef ETM2GCDA_DECODE_CODE_SAMPLES_H
#define ETM2GCDA_DECODE_CODE_SAMPLES_H

#include "etm2gcda/capture/code-sample.h"
#include "etm2gcda/profile/profile.h"

void code_samples_add (struct profile *profile,
                       const struct code_sample *sample);

#endif
