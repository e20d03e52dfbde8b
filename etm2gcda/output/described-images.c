/* The images of a profile that have debug information.  */

#include "config.h"

#include "etm2gcda/output/described-images.h"

bool
described_images_open (struct described_images *images, struct output *out,
                       struct diag *diag)
{
  const struct profile *profile = out->profile;
  VEC (char *) complaints = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      bool absent = false;
      struct source_image *source
          = source_set_open (out->sources, part->image, &absent, diag);
      if (source)
        VEC_PUSH (&images->all, (struct described_image){ part, source });
      else if (absent && part->instructions > 0)
        VEC_PUSH (&complaints, xstrdup (diag->message));
      ok = source || absent;
    }

  ok = ok && images->all.n > 0;
  for (size_t i = 0; i < complaints.n; i++)
    {
      if (ok)
        diag_note (diag, "%s; it has no coverage", complaints.items[i]);
      free (complaints.items[i]);
    }
  VEC_FINI (&complaints);
  return ok;
}
