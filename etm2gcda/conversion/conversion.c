/* The stages of a conversion.  */

#include "config.h"

#include "etm2gcda/conversion/conversion.h"

#include "etm2gcda/analysis/samples/events.h"
#include "etm2gcda/conversion/images.h"
#include "etm2gcda/conversion/inputs.h"
#include "etm2gcda/conversion/loss.h"
#include "etm2gcda/conversion/merge-lock.h"
#include "etm2gcda/conversion/outputs.h"
#include "etm2gcda/conversion/preflight.h"
#include "etm2gcda/conversion/stored-lines.h"
#include "etm2gcda/profile/load.h"

void
conversion_init (struct conversion *conversion,
                 const struct settings *settings,
                 struct conversion_watcher watcher)
{
  *conversion = (struct conversion){
    .settings = settings,
    .watcher = watcher,
    .images.sysroot = settings->source.sysroot,
    .images.build_id_dir = settings->build_id_dir,
    .in_place_input = NO_INDEX,
    .sources = source_set_new (&settings->source),
  };
}

void
conversion_fini (struct conversion *conversion)
{
  merge_lock_release (conversion->lock);
  for (size_t i = 0; i < conversion->written.n; i++)
    free (conversion->written.items[i]);
  VEC_FINI (&conversion->written);
  profile_fini (&conversion->profile);
  source_set_free (conversion->sources);
  image_set_fini (&conversion->images);
}

bool
conversion_run (struct conversion *conversion, struct diag *diag)
{
  const struct settings *settings = conversion->settings;
  struct profile *profile = &conversion->profile;
  if (!images_open_given (&conversion->images, settings, diag)
      || !preflight_check (conversion, diag)
      || !inputs_read (conversion, diag))
    return false;
  if (!settings_want_profile (settings))
    return true;

  if (!profile_check_given (profile, &conversion->images, diag))
    return false;
  outputs_select_images (conversion, profile);
  return stored_lines_check (conversion, profile, diag)
         && loss_check_run (profile, settings, diag)
         && events_report (profile, settings->output.event, diag)
         && outputs_write (conversion, profile, NULL, diag);
}
