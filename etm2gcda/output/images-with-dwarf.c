/* The images of a profile that get coverage.  */

#include "config.h"

#include "etm2gcda/output/images-with-dwarf.h"

/* Return whether PART was sampled but not traced.  It ran, so counts of 0
   would be false.  */
static bool
is_only_sampled (const struct image_profile *part)
{
  return part->instructions == 0 && (part->samples.n || part->sampled.n);
}

/* Add PART to IMAGES, or else leave the reason in DIAG and set *LEFT_OUT.  */
static bool
add_image (struct images_with_dwarf *images, struct output *out,
           const struct image_profile *part, bool *left_out, struct diag *diag)
{
  struct source_image *source
      = source_set_open (out->sources, part->image, left_out, diag);
  if (source && is_only_sampled (part))
    {
      diag_error_in (diag, part->path, "it was sampled but not traced");
      *left_out = true;
    }
  else if (source)
    VEC_PUSH (&images->all, (struct image_with_dwarf){ part, source });
  return source || *left_out;
}

/* Why an image that ran has no coverage.  */
struct complaint
{
  char *text;
  bool is_loss; /* A trace profile shows that the image has lines.  */
};

bool
images_with_dwarf_open (struct images_with_dwarf *images, struct output *out,
                        struct diag *diag)
{
  const struct profile *profile = out->profile;
  if (profile_instructions (profile) == 0)
    return diag_error (diag, "no instruction was counted; coverage needs "
                             "instruction trace, not samples: a line without "
                             "a sample may still have run");

  VEC (struct complaint) complaints = { 0 };
  bool ok = true;
  for (size_t i = 0; ok && i < profile->images.n; i++)
    {
      const struct image_profile *part = profile->images.items[i];
      bool left_out = false;
      ok = add_image (images, out, part, &left_out, diag);
      if (left_out && (part->instructions > 0 || is_only_sampled (part)))
        VEC_PUSH (&complaints,
                  (struct complaint){ xstrdup (diag->message),
                                      part->instructions > 0
                                          && part->stored.rows.n > 0 });
    }

  ok = ok && images->all.n > 0;
  for (size_t i = 0; i < complaints.n; i++)
    {
      const struct complaint *complaint = &complaints.items[i];
      if (ok)
        (complaint->is_loss ? diag_warn : diag_note) (
            diag, "%s; it has no coverage", complaint->text);
      free (complaint->text);
    }
  VEC_FINI (&complaints);
  return ok;
}
