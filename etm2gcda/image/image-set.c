/* The images of a run: those the user gave, and those that inputs name.  */

#include "config.h"

#include "etm2gcda/image/image-set.h"

#include <string.h>
#include <unistd.h>

void
image_set_fini (struct image_set *set)
{
  for (size_t i = 0; i < set->images.n; i++)
    image_free (set->images.items[i]);
  VEC_FINI (&set->images);
  VEC_FINI (&set->given);
  address_space_fini (&set->given_space);
}

static bool
is_known (const struct image_id *id)
{
  return id && image_id_same (id, id);
}

static bool
are_equal (const struct image *a, const struct image *b)
{
  if (a->kind != b->kind)
    return false;
  if (is_known (&a->id) || is_known (&b->id))
    return image_id_same (&a->id, &b->id)
           && a->id.code_hash == b->id.code_hash;
  return strcmp (a->path, b->path) == 0;
}

struct image *
image_set_adopt (struct image_set *set, struct image *image)
{
  if (!image)
    return NULL;
  for (size_t i = 0; i < set->images.n; i++)
    if (are_equal (set->images.items[i], image))
      {
        image_free (image);
        return set->images.items[i];
      }
  VEC_PUSH (&set->images, image);
  return image;
}

static bool
code_overlaps (const struct given_image *a, const struct given_image *b)
{
  for (size_t i = 0; i < a->image->segments.n; i++)
    for (size_t j = 0; j < b->image->segments.n; j++)
      {
        const struct image_segment *x = &a->image->segments.items[i];
        const struct image_segment *y = &b->image->segments.items[j];
        uint64_t x_addr = x->link_addr + a->bias;
        uint64_t y_addr = y->link_addr + b->bias;
        if (x->executable && y->executable
            && x_addr + x->header_size < y_addr + y->size
            && y_addr + y->header_size < x_addr + x->size)
          return true;
      }
  return false;
}

void
image_set_give (struct image_set *set, struct given_image given)
{
  for (size_t i = 0; i < set->given.n; i++)
    {
      /* A flat binary may patch an ELF file, or supply an overlay.  */
      const struct given_image *other = &set->given.items[i];
      if (other->image != given.image
          && other->image->kind == given.image->kind
          && code_overlaps (other, &given))
        {
          set->clash[0] = other->image;
          set->clash[1] = given.image;
        }
    }
  VEC_PUSH (&set->given, given);
  address_space_map_image (&set->given_space, given.image, given.bias);
}

static const char *
base_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

/* Return whether ID, which may be NULL, shows IMAGE to be another build.  */
static bool
rules_out (const struct image_id *id, const struct image *image)
{
  return is_known (id) && !image_id_same (id, &image->id);
}

static char *
describe_id (const struct image_id *id)
{
  char text[2 * BUILD_ID_MAX + 1];
  return id->build_id_size
             ? xasprintf ("build ID %s", image_id_text (id, text))
             : xstrdup ("no build ID");
}

/* Return a sentence on how IMAGE differs from ID.  The caller frees it.  */
static char *
describe_mismatch (const struct image *image, const struct image_id *id)
{
  char *found = describe_id (&image->id), *wanted = describe_id (id);
  char *text
      = image->id.build_id_size || id->build_id_size
            ? xasprintf (
                "%s (%s) does not match the trace, whose image has %s",
                image->path, found, wanted)
            : xasprintf ("%s does not match the trace: its code differs",
                         image->path);
  free (found);
  free (wanted);
  return text;
}

/* Return the image at CANDIDATE if it is build ID, or NULL.  If there is a
   file but it will not do, say why in *REASON, unless that is set.  Free
   CANDIDATE.  */
static struct image *
try_file (struct image_set *set, char *candidate, const struct image_id *id,
          char **reason, struct diag *diag)
{
  struct image *image = NULL;
  if (access (candidate, F_OK) == 0
      && !(image = image_open_elf (candidate, diag)) && !*reason)
    *reason = xstrdup (diag->message);
  if (image && rules_out (id, image))
    {
      if (!*reason)
        *reason = describe_mismatch (image, id);
      image_free (image);
      image = NULL;
    }
  free (candidate);
  return image_set_adopt (set, image);
}

/* Look in perf's cache, which files an image as .build-id/XX/YYYY/NAME.  */
static struct image *
try_cache (struct image_set *set, const struct image_id *id, char **reason,
           struct diag *diag)
{
  static const char *const names[] = { "elf", "vdso" };
  struct image *image = NULL;
  char text[2 * BUILD_ID_MAX + 1];
  if (!set->build_id_dir || !id || id->build_id_size < 2)
    return NULL;
  image_id_text (id, text);
  for (size_t i = 0; !image && i < ARRAY_SIZE (names); i++)
    image = try_file (set,
                      xasprintf ("%s/.build-id/%.2s/%s/%s", set->build_id_dir,
                                 text, text + 2, names[i]),
                      id, reason, diag);
  return image;
}

static const struct image *
search (struct image_set *set, const char *path, const struct image_id *id,
        struct diag *diag)
{
  const char *relative = path + (*path == '/'), *root = set->sysroot;
  struct image *image = NULL;
  char *reason = NULL;
  if (root)
    image = try_file (set, xasprintf ("%s/%s", root, relative), id, &reason,
                      diag);
  if (!image && root && strchr (relative, '/'))
    image = try_file (set, xasprintf ("%s/%s", root, base_name (path)), id,
                      &reason, diag);
  /* With a sysroot, this machine's file is only trusted if it is checked.  */
  if (!image && (!root || is_known (id)))
    image = try_file (set, xstrdup (path), id, &reason, diag);
  if (!image && (image = try_cache (set, id, &reason, diag)) && !image->name)
    image->name = xstrdup (path);
  if (image)
    {
      free (reason);
      return image;
    }
  struct image *missing = image_new_missing (path, id);
  missing->why_missing = reason;
  return image_set_adopt (set, missing);
}

const struct image *
image_set_locate (struct image_set *set, const char *path,
                  const struct image_id *id, struct diag *diag)
{
  /* The given images come first among these.  */
  for (size_t i = 0; id && i < set->images.n; i++)
    if (image_id_same (id, &set->images.items[i]->id))
      return set->images.items[i];

  const struct image *named = NULL;
  for (size_t i = 0; i < set->given.n; i++)
    {
      const struct image *image = set->given.items[i].image;
      if (strcmp (image->path, path) == 0
          || (!named && !strcmp (base_name (image->path), base_name (path))))
        named = image;
    }
  if (!named)
    return search (set, path, id, diag);
  if (!rules_out (id, named))
    return named;

  char *mismatch = describe_mismatch (named, id);
  diag_error (diag, "%s; give the build that was traced", mismatch);
  free (mismatch);
  return NULL;
}
