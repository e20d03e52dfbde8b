/* Write the outputs of a conversion.  */

#include "config.h"

#include "etm2gcda/conversion/outputs.h"

#include <fnmatch.h>

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/object-code/object-code.h"
#include "etm2gcda/conversion/loss.h"
#include "etm2gcda/conversion/stored-lines.h"
#include "gcov-io/support/phrase.h"

static bool
is_wanted_image (const struct image_profile *part, const void *data)
{
  const struct settings *settings = data;
  const char *path = part->path;
  for (size_t i = 0; i < settings->image_patterns.n; i++)
    {
      const char *pattern = settings->image_patterns.items[i];
      if (fnmatch (pattern, path, 0) == 0
          || fnmatch (pattern, paths_base_name (path), 0) == 0)
        return true;
    }
  return settings->image_patterns.n == 0;
}

void
outputs_select_images (const struct conversion *conversion,
                       struct profile *profile)
{
  for (size_t i = 0; i < conversion->images.given.n; i++)
    profile_image (profile, conversion->images.given.items[i].image);
  profile_keep_images (profile, is_wanted_image, conversion->settings);
  profile_seal (profile);
}

/* Stage the output KIND, and list its files or its folder in CONVERSION.  */
static bool
stage_output (struct conversion *conversion, struct output *out,
              enum output_kind kind, struct diag *diag)
{
  const struct output_format *format = &output_formats[kind];
  const char *path = conversion->settings->outputs[kind];
  size_t first = staging_count (out->staging);
  bool ok = format->write (out, path, diag);
  diag_set_file (diag, NULL);
  if (format->target != TARGET_FILE)
    VEC_PUSH (&conversion->written, xstrdup (path));
  else
    for (size_t i = first; i < staging_count (out->staging); i++)
      VEC_PUSH (&conversion->written,
                xstrdup (staging_path (out->staging, i)));
  return ok;
}

bool
outputs_write (struct conversion *conversion, const struct profile *profile,
               json_t **stats, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  struct output out = { .options = &settings->output,
                        .profile = profile,
                        .inputs = settings->inputs.items,
                        .n_inputs = settings->inputs.n,
                        .sources = conversion->sources,
                        .staging = staging_new (),
                        .n_threads = settings->n_threads,
                        .stats = json_object (),
                        .has_stats = settings->outputs[OUTPUT_STATS] };
  while (conversion->written.n)
    free (conversion->written.items[--conversion->written.n]);

  bool ok = true;
  for (size_t kind = 0; ok && kind < N_OUTPUTS; kind++)
    ok = !settings->outputs[kind]
         || stage_output (conversion, &out, kind, diag);
  /* A stripped library is mapped, so a rebuild may have changed its bytes.  */
  for (size_t i = 0; ok && i < conversion->images.images.n; i++)
    ok = unread_parts_check (conversion->images.images.items[i]->unread, diag);
  ok = ok && staging_commit (out.staging, diag);
  if (stats)
    *stats = json_incref (out.stats);
  coverage_free (out.coverage);
  object_code_free (out.object_code);
  json_decref (out.stats);
  staging_free (out.staging);
  return ok;
}

/* Tell CONVERSION's watcher of PROFILE, whose outputs gave STATS.  */
static void
announce (const struct conversion *conversion, const struct profile *profile,
          json_t *stats)
{
  json_int_t lines = 0, run = 0;
  json_unpack (stats, "{s:{s:{s:I,s:I}}}", "coverage", "lines", "listed",
               &lines, "run", &run);
  uint64_t instructions = profile_instructions (profile);
  struct phrase amount
      = instructions ? counted (instructions, "instruction")
                     : counted (profile_code_samples (profile), "sample");
  char *text
      = lines ? xasprintf ("%s; %.1f%% of %s run", amount.text,
                           percent (run, lines), counted (lines, "line").text)
              : xstrdup (amount.text);
  if (conversion->watcher.interim)
    conversion->watcher.interim (conversion->watcher.data, text);
  free (text);
}

void
outputs_write_interim (struct conversion *conversion,
                       const struct profile *so_far, struct diag *diag)
{
  /* The last writing gives the notes and the warnings, once.  */
  struct diag quiet = { 0 };
  struct profile sum;
  json_t *stats = NULL;
  stored_lines_check (conversion, &conversion->profile, diag);
  profile_init_copy (&sum, &conversion->profile);
  profile_add (&sum, so_far);
  outputs_select_images (conversion, &sum);
  if (profile_instructions (&sum) || profile_code_samples (&sum)
      || so_far->stats[STAT_SEGMENTS_RETRACTED])
    {
      if (loss_check_capture (so_far, &conversion->images, &quiet)
          && stored_lines_check (conversion, &sum, &quiet)
          && loss_check_run (&sum, conversion->settings, &quiet)
          && outputs_write (conversion, &sum, &stats, &quiet))
        announce (conversion, &sum, stats);
      else
        diag_warn (diag, "the outputs are not updated: %s", quiet.message);
    }
  json_decref (stats);
  profile_fini (&sum);
}
