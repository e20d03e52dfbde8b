/* Check the lines that trace profiles brought.  */

#include "config.h"

#include "etm2gcda/conversion/stored-lines.h"

#include "etm2gcda/conversion/images.h"

/* Return whether SOURCE gives every address of STORED the same line.  */
static bool
agrees (struct source_image *source, const struct stored_image *stored)
{
  /* The outputs report debug information that cannot be read.  */
  struct diag dropped = { 0 };
  for (size_t i = 0; i < stored->rows.n; i++)
    {
      const struct stored_row *old = &stored->rows.items[i];
      const struct source_row *row;
      if (source_find_row (source, old->start, &row, &dropped) && row
          && row->line && row->line != old->line)
        return false;
    }
  return true;
}

static bool
check_image (struct conversion *conversion, struct image_profile *part,
             struct diag *diag)
{
  struct stored_image *stored = &part->stored;
  /* A build ID covers the debug information, so equal IDs mean equal lines. */
  if (stored->rows.n == 0 || !stored->has_anonymous_build)
    return true;

  struct source_image *source
      = part->image->kind != IMAGE_ELF
            ? NULL
            : source_set_open (conversion->sources, part->image, NULL,
                               &(struct diag){ 0 });
  if (stored->has_conflict
      && !(source && images_is_given (&conversion->images, part->image)))
    return diag_error_in (
        diag, stored->name.path,
        "the trace profiles are of builds with the same code but other line "
        "numbers; give with --elf the build whose lines you want, or link "
        "with --build-id to keep builds apart");
  if (!source || (!stored->has_conflict && agrees (source, stored)))
    return true;

  diag_warn (diag,
             "%s: a trace profile is of a build with the same code but other "
             "line numbers; the counts are added, with this file's lines",
             part->image->path);
  stored_image_drop_rows (stored);
  free (stored->name.path);
  stored->name.path = xstrdup (part->image->path);
  return true;
}

bool
stored_lines_check (struct conversion *conversion, struct profile *profile,
                    struct diag *diag)
{
  for (size_t i = 0; i < profile->images.n; i++)
    if (!check_image (conversion, profile->images.items[i], diag))
      return false;
  return true;
}
