/* Add samples to the sampled counts of a profile.  */

#include "config.h"

#include "etm2gcda/decode/code-samples.h"

void
code_samples_add (struct profile *profile, const struct code_sample *sample)
{
  struct sampled_counts *counts = sampled_counts_for (
      &profile_image (profile, sample->pc.image)->sampled, sample->event);
  counts->n_samples++;
  counts->n_observations++;
  *pair_map_at (&counts->tables[SAMPLED_HITS], sample->pc.link_addr, 0)
      += sample->period;
}
