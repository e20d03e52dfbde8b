/* Open the images that the user gives.  */

#include "config.h"

#include "etm2gcda/conversion/images.h"

#include <inttypes.h>

#include "etm2gcda/capture/file-kind.h"

static bool
open_image (struct image_set *set, const struct image_option *option,
            struct diag *diag)
{
  const struct image *image = image_set_adopt (
      set, option->is_flat ? image_open_flat (option->path, 0, UINT64_MAX,
                                              option->address, diag)
                           : image_open_elf (option->path, diag));
  if (!image)
    return false;
  if (image->segments.n == 0 || image->id.code_hash == 0)
    return diag_error_in (diag, option->path,
                          "it holds no code; give the linked program, and a "
                          "separate debug file with --debug-dir");
  const struct image_segment *first = &image->segments.items[0];
  if (option->is_flat
      && !file_kind_check_flat (option->path, first->bytes, first->size, diag))
    return false;
  image_set_give (
      set, (struct given_image){ .image = image,
                                 .bias = option->is_flat ? 0 : option->address,
                                 .has_bias = option->has_address });
  return true;
}

/* Map the original of COPY at its new address too.  */
static bool
map_copy (struct address_space *space, const struct copy_option *copy,
          struct diag *diag)
{
  const struct mapping *original = address_space_find (space, copy->from);
  if (!original || copy->size > original->load_end - copy->from)
    return diag_error (diag,
                       "--copy: no segment of an image holds the 0x%" PRIx64
                       " bytes at 0x%" PRIx64,
                       copy->size, copy->from);
  address_space_map (
      space, (struct mapping){ copy->to, copy->to + copy->size,
                               original->bias + (copy->to - copy->from),
                               original->image });
  return true;
}

bool
images_open_given (struct image_set *set, const struct settings *settings,
                   struct diag *diag)
{
  for (size_t i = 0; i < settings->images.n; i++)
    if (!open_image (set, &settings->images.items[i], diag))
      return false;
  image_set_lay_out (set);
  for (size_t i = 0; i < settings->copies.n; i++)
    if (!map_copy (&set->given_space, &settings->copies.items[i], diag))
      return false;
  return true;
}

bool
images_is_given (const struct image_set *set, const struct image *image)
{
  for (size_t i = 0; i < set->given.n; i++)
    if (set->given.items[i].image == image)
      return true;
  return false;
}
