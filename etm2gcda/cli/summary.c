/* The closing lines of a run.  */

#include "config.h"

#include "etm2gcda/cli/summary.h"

#include "gcov-io/support/phrase.h"

void
summary_print (const struct conversion *conversion, struct diag *diag)
{
  const struct profile *profile = &conversion->profile;
  const struct settings *settings = conversion->settings;
  const uint64_t *stats = profile->stats;
  uint64_t n_images = 0, instructions = profile_instructions (profile);
  uint64_t samples = profile_samples (profile);
  for (size_t i = 0; i < profile->images.n; i++)
    n_images += profile->images.items[i]->instructions
                || profile->images.items[i]->samples.n;

  diag_note (diag, "%s%s%s in %s, from %s",
             instructions ? counted (instructions, "instruction").text : "",
             instructions && samples ? " and " : "",
             samples ? counted (samples, "sample").text : "",
             counted (n_images, "image").text,
             counted (stats[STAT_BYTES_READ], "byte").text);
  if (stats[STAT_BYTES_SKIPPED])
    diag_note (diag, "skipped %s while waiting for a sync sequence",
               counted (stats[STAT_BYTES_SKIPPED], "byte").text);
  for (size_t i = 0; i < N_OUTPUTS; i++)
    if (settings->outputs[i] && strcmp (settings->outputs[i], "-") != 0)
      diag_note (diag, "wrote %s", settings->outputs[i]);
}
