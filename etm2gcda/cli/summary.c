/* The closing lines of a run.  */

#include "config.h"

#include "etm2gcda/cli/summary.h"

#include "gcov-io/support/phrase.h"

/* Say how many samples each event has over all the images of PROFILE.  */
static void
print_events (const struct profile *profile, struct diag *diag)
{
  static const char *const nouns[N_SAMPLE_METHODS]
      = { [METHOD_BRANCH_STACKS] = "branch stack",
          [METHOD_SPE] = "SPE sample",
          [METHOD_PCS] = "PC sample" };
  sampled_set totals = profile_sampled_events (profile);
  for (size_t i = 0; i < totals.n; i++)
    {
      const struct sampled_counts *counts = totals.items[i];
      diag_note (diag,
                 "%s of the event %s; counts made from samples are estimates",
                 counted (counts->n_samples, nouns[counts->event.method]).text,
                 counts->event.name);
    }
  sampled_set_fini (&totals);
}

void
summary_print (const struct conversion *conversion, struct diag *diag)
{
  const struct profile *profile = &conversion->profile;
  const uint64_t *stats = profile->stats;
  uint64_t n_images = 0, instructions = profile_instructions (profile);
  /* A sample may give both a place and a latency, and is counted once.  */
  uint64_t samples
      = MAX (profile_samples (profile), profile_code_samples (profile));
  for (size_t i = 0; i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      n_images += part->instructions || part->samples.n || part->sampled.n;
    }

  diag_note (diag, "%s%s%s in %s, from %s",
             instructions ? counted (instructions, "instruction").text : "",
             instructions && samples ? " and " : "",
             samples ? counted (samples, "sample").text : "",
             counted (n_images, "image").text,
             counted (stats[STAT_BYTES_READ], "byte").text);
  print_events (profile, diag);
  if (stats[STAT_SLEEP_SAMPLES])
    diag_note (
        diag, "the core was asleep at %.1f%% of the samples",
        percent (stats[STAT_SLEEP_SAMPLES],
                 stats[STAT_SLEEP_SAMPLES] + profile_code_samples (profile)));
  if (stats[STAT_BYTES_SKIPPED])
    diag_note (diag, "skipped %s while waiting for a sync sequence",
               counted (stats[STAT_BYTES_SKIPPED], "byte").text);
  for (size_t i = 0; i < conversion->written.n; i++)
    if (strcmp (conversion->written.items[i], "-") != 0)
      diag_note (diag, "wrote %s", conversion->written.items[i]);
}
