/* The stages of a conversion.  */

#include "config.h"

#include "etm2gcda/conversion/conversion.h"

#include <fnmatch.h>

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/conversion/images.h"
#include "etm2gcda/conversion/inputs.h"
#include "etm2gcda/conversion/loss.h"
#include "etm2gcda/profile/load.h"

void
conversion_init (struct conversion *conversion,
                 const struct settings *settings,
                 struct progress_watcher watcher)
{
  *conversion = (struct conversion){
    .settings = settings,
    .watcher = watcher,
    .images.sysroot = settings->source.sysroot,
    .images.build_id_dir = settings->build_id_dir,
    .sources = source_set_new (&settings->source),
  };
}

void
conversion_fini (struct conversion *conversion)
{
  profile_fini (&conversion->profile);
  source_set_free (conversion->sources);
  image_set_fini (&conversion->images);
}

static bool
is_wanted_image (const struct settings *settings, const char *path)
{
  for (size_t i = 0; i < settings->image_patterns.n; i++)
    {
      const char *pattern = settings->image_patterns.items[i];
      if (fnmatch (pattern, path, 0) == 0
          || fnmatch (pattern, paths_base_name (path), 0) == 0)
        return true;
    }
  return settings->image_patterns.n == 0;
}

/* Leave in the profile the images that the outputs are for, and seal it.  */
static void
select_images (struct conversion *conversion)
{
  struct profile *profile = &conversion->profile;
  for (size_t i = 0; i < conversion->images.given.n; i++)
    profile_image (profile, conversion->images.given.items[i].image);
  for (size_t i = profile->images.n; i-- > 0;)
    if (!is_wanted_image (conversion->settings,
                          profile->images.items[i]->path))
      profile_drop_image (profile, i);
  profile_seal (profile);
}

static bool
write_outputs (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  struct output out = { .options = &settings->output,
                        .profile = &conversion->profile,
                        .sources = conversion->sources,
                        .staging = staging_new (),
                        .n_threads = settings->n_threads,
                        .stats = json_object () };
  bool ok = true;
  for (size_t kind = 0; ok && kind < N_OUTPUTS; kind++)
    if (settings->outputs[kind])
      {
        ok = output_formats[kind].write (&out, settings->outputs[kind], diag);
        diag_set_file (diag, NULL);
      }
  ok = ok && staging_commit (out.staging, diag);
  coverage_free (out.coverage);
  json_decref (out.stats);
  staging_free (out.staging);
  return ok;
}

bool
conversion_run (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  if (!images_open_given (&conversion->images, settings, diag)
      || !inputs_read (conversion, diag))
    return false;
  if (!settings_want_profile (settings))
    return true;

  if (!profile_check_given (&conversion->profile, &conversion->images, diag))
    return false;
  select_images (conversion);
  return loss_check_run (&conversion->profile, settings, diag)
         && write_outputs (conversion, diag);
}
