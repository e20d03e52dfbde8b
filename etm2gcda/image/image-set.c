/* The images of a run: those the user gave, and those that inputs name.  */

#include "config.h"

#include "etm2gcda/image/image-set.h"

#include <string.h>
#include <unistd.h>

#include "gcov-io/support/paths.h"

void
image_set_fini (struct image_set *set)
{
  for (size_t i = 0; i < set->images.n; i++)
    image_free (set->images.items[i]);
  VEC_FINI (&set->images);
  index_map_fini (&set->index);
  string_table_fini (&set->paths);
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

/* Return the index of SET's first image under KEY that is the build ID, or
   NO_INDEX.  */
static size_t
find_build (const struct image_set *set, uint64_t key,
            const struct image_id *id)
{
  for (uint64_t nth = 0;; nth++)
    {
      size_t index = index_map_get_pair (&set->index, key, nth);
      if (index == NO_INDEX
          || image_id_same (id, &set->images.items[index]->id))
        return index;
    }
}

struct image *
image_set_adopt (struct image_set *set, struct image *image)
{
  if (!image)
    return NULL;
  /* Keys of different kinds may coincide, which only costs a comparison.  */
  uint64_t keys[] = { image_id_key (&image->id), image->id.code_hash },
           n_under[ARRAY_SIZE (keys)] = { 0 };
  if (!is_known (&image->id))
    keys[0] = 1 + string_table_add (&set->paths, image->path);
  for (size_t i = 0, index; i < ARRAY_SIZE (keys); i++)
    for (; (index = index_map_get_pair (&set->index, keys[i], n_under[i]))
           != NO_INDEX;
         n_under[i]++)
      if (are_equal (set->images.items[index], image))
        {
          image_free (image);
          return set->images.items[index];
        }

  for (size_t i = 0; i < ARRAY_SIZE (keys); i++)
    if (keys[i])
      index_map_set_pair (&set->index, keys[i], n_under[i], set->images.n);
  VEC_PUSH (&set->images, image);
  return image;
}

const struct image *
image_set_keep (struct image_set *set, struct image *image)
{
  VEC_PUSH (&set->images, image);
  return image;
}

/* The given segments are laid out in these layers, each over the one before.
   So one image's data does not hide another's code, and a flat binary may
   patch an ELF file or supply an overlay.  */
enum layer
{
  LAYER_DATA,
  LAYER_CODE,
  LAYER_FLAT,
  N_LAYERS
};

static enum layer
layer_of (const struct image *image, size_t segment)
{
  return image->kind == IMAGE_FLAT                   ? LAYER_FLAT
         : image->segments.items[segment].executable ? LAYER_CODE
                                                     : LAYER_DATA;
}

/* Return whether no code of IMAGE is larger than its segment INDEX.  */
static bool
is_main_code (const struct image *image, size_t index)
{
  const struct image_segment *all = image->segments.items;
  for (size_t i = 0; i < image->segments.n; i++)
    if (all[i].executable
        && all[i].size - all[i].header_size
               > all[index].size - all[index].header_size)
      return false;
  return true;
}

/* Take out of SET's space what the code at segment INDEX of A shares with that
   of B.  A boot loader and its application often both have a few routines in
   the same RAM, and the trace does not tell whose ran.  */
static void
leave_out_shared (struct image_set *set, const struct given_image *a,
                  size_t index, const struct given_image *b)
{
  struct mapping own = mapping_of_segment (a->image, index, a->bias);
  for (size_t i = 0; a->image != b->image && i < b->image->segments.n; i++)
    {
      struct mapping other = mapping_of_segment (b->image, i, b->bias);
      struct mapping shared
          = { .load_start = MAX (own.load_start, other.load_start),
              .load_end = MIN (own.load_end, other.load_end) };
      if (layer_of (a->image, index) != layer_of (b->image, i)
          || shared.load_start >= shared.load_end)
        continue;
      if (is_main_code (a->image, index) && is_main_code (b->image, i))
        {
          set->clash[0] = b->image;
          set->clash[1] = a->image;
        }
      shared.image = image_set_adopt (set, image_new_disputed ());
      address_space_map (&set->given_space, shared);
    }
}

void
image_set_lay_out (struct image_set *set)
{
  const struct given_image *all = set->given.items;
  for (enum layer layer = 0; layer < N_LAYERS; layer++)
    for (size_t i = 0; i < set->given.n; i++)
      for (size_t segment = 0; segment < all[i].image->segments.n; segment++)
        {
          if (layer_of (all[i].image, segment) != layer)
            continue;
          address_space_map (
              &set->given_space,
              mapping_of_segment (all[i].image, segment, all[i].bias));
          for (size_t j = 0; layer != LAYER_DATA && j < i; j++)
            leave_out_shared (set, &all[i], segment, &all[j]);
        }
}

void
image_set_give (struct image_set *set, struct given_image given)
{
  VEC_PUSH (&set->given, given);
}

/* What a kernel module's name ends in, after ".ko".  */
static const char *const module_suffixes[] = { "", ".xz", ".zst", ".gz" };

/* If PATH is that of a kernel module, return its length up to the end of its
   ".ko".  Else return 0.  */
static size_t
module_length (const char *path)
{
  size_t length = strlen (path);
  for (size_t i = 0; i < ARRAY_SIZE (module_suffixes); i++)
    {
      size_t end = length - MIN (length, strlen (module_suffixes[i]));
      if (end > strlen (".ko") && strcmp (path + end, module_suffixes[i]) == 0
          && strncmp (path + end - strlen (".ko"), ".ko", strlen (".ko")) == 0)
        return end;
    }
  return 0;
}

/* Return the length of PATH, without the suffix of a compressed module.  */
static size_t
uncompressed_length (const char *path)
{
  size_t length = module_length (path);
  return length ? length : strlen (path);
}

/* Return how many whole names A and B have in common at their ends.  */
static size_t
common_names (const char *a, const char *b)
{
  size_t i = uncompressed_length (a), j = uncompressed_length (b), count = 0;
  for (; i && j && a[i - 1] == b[j - 1]; i--, j--)
    count += a[i - 1] == '/';
  return count + ((!i || a[i - 1] == '/') && (!j || b[j - 1] == '/'));
}

void
image_set_claim (struct image_set *set, const char *path,
                 const struct image_id *id)
{
  for (size_t i = 0; i < set->given.n; i++)
    {
      struct given_image *given = &set->given.items[i];
      given->is_claimed |= image_id_same (id, &given->image->id)
                           && common_names (path, given->image->path) > 0;
    }
}

void
image_set_forget_claims (struct image_set *set)
{
  for (size_t i = 0; i < set->given.n; i++)
    set->given.items[i].is_claimed = false;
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

/* Act as try_file, and if CANDIDATE is a kernel module then try it with each
   kind of compression too.  */
static struct image *
try_forms (struct image_set *set, char *candidate, const struct image_id *id,
           char **reason, struct diag *diag)
{
  size_t length = module_length (candidate);
  struct image *image = try_file (set, xstrdup (candidate), id, reason, diag);
  for (size_t i = 0; length && !image && i < ARRAY_SIZE (module_suffixes); i++)
    if (strcmp (candidate + length, module_suffixes[i]) != 0)
      image = try_file (
          set,
          xasprintf ("%.*s%s", (int)length, candidate, module_suffixes[i]), id,
          reason, diag);
  free (candidate);
  return image;
}

/* Look in perf's cache, which files an image as .build-id/XX/YYYY/NAME.  */
static struct image *
try_cache_file (struct image_set *set, const struct image_id *id,
                const char *name, char **reason, struct diag *diag)
{
  char text[2 * BUILD_ID_MAX + 1];
  if (!set->build_id_dir || !id || id->build_id_size < 2)
    return NULL;
  image_id_text (id, text);
  return try_file (set,
                   xasprintf ("%s/.build-id/%.2s/%s/%s", set->build_id_dir,
                              text, text + 2, name),
                   id, reason, diag);
}

static struct image *
try_cache (struct image_set *set, const struct image_id *id, char **reason,
           struct diag *diag)
{
  struct image *image = try_cache_file (set, id, "elf", reason, diag);
  return image ? image : try_cache_file (set, id, "vdso", reason, diag);
}

const struct image *
image_set_cached_vdso (struct image_set *set, const struct image_id *id)
{
  struct diag quiet = { 0 };
  char *reason = NULL;
  const struct image *image
      = try_cache_file (set, id, "vdso", &reason, &quiet);
  free (reason);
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
    image = try_forms (set, xasprintf ("%s/%s", root, relative), id, &reason,
                       diag);
  if (!image && root && strchr (relative, '/'))
    image = try_forms (set, xasprintf ("%s/%s", root, paths_base_name (path)),
                       id, &reason, diag);
  /* With a sysroot, this machine's file is only trusted if it is checked.  */
  if (!image && (!root || is_known (id)))
    image = try_forms (set, xstrdup (path), id, &reason, diag);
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

/* Return the given image whose path ends most like PATH, or NULL if none has
   its base name.  Pass over those that the input has as another file.  */
static const struct image *
find_namesake (const struct image_set *set, const char *path,
               const struct image_id *id)
{
  const struct image *best = NULL;
  size_t most = 0;
  for (size_t i = 0; i < set->given.n; i++)
    {
      const struct given_image *given = &set->given.items[i];
      size_t count = common_names (given->image->path, path);
      if (count > most && !(given->is_claimed && rules_out (id, given->image)))
        {
          best = given->image;
          most = count;
        }
    }
  return best;
}

const struct image *
image_set_given_named (const struct image_set *set, const char *path,
                       const struct image_id *other_id)
{
  const struct image *best = NULL;
  size_t most = 0;
  for (size_t i = 0; i < set->given.n; i++)
    {
      const struct image *image = set->given.items[i].image;
      size_t count = common_names (image->path, path);
      if (count > most && !(other_id && image_id_same (other_id, &image->id)))
        {
          best = image;
          most = count;
        }
    }
  return best;
}

/* Return SET's first image of the build ID, or NULL.  The given images come
   first.  */
static const struct image *
find_known (const struct image_set *set, const struct image_id *id)
{
  if (!set->images.items)
    return NULL;
  size_t by_id = find_build (set, image_id_key (id), id);
  size_t by_code = find_build (set, id->code_hash, id);
  size_t index = MIN (by_id, by_code);
  return index == NO_INDEX ? NULL : set->images.items[index];
}

const struct image *
image_set_locate (struct image_set *set, const char *path,
                  const struct image_id *id, struct diag *diag)
{
  const struct image *known = id ? find_known (set, id) : NULL;
  if (known)
    return known;

  const struct image *named = find_namesake (set, path, id);
  if (!named)
    return search (set, path, id, diag);
  if (!rules_out (id, named))
    return named;

  char *mismatch = describe_mismatch (named, id);
  diag_error (diag, "%s; give the build that was traced", mismatch);
  free (mismatch);
  return NULL;
}

bool
image_set_find (struct image_set *set, const char *path,
                const struct image_id *id, const struct image **found,
                struct diag *diag)
{
  *found = find_known (set, id);
  if (*found && (*found)->kind != IMAGE_MISSING)
    return true;

  /* Search in a set of its own, which takes the record of a failure.  */
  struct image_set trial = { .given = set->given,
                             .sysroot = set->sysroot,
                             .build_id_dir = set->build_id_dir };
  struct diag quiet = { .file = diag->file };
  bool ok = image_set_locate (&trial, path, id, &quiet)
            || diag_error_in (diag, NULL, "%s", quiet.message);
  *found = NULL;
  for (size_t i = 0; i < trial.images.n; i++)
    if (trial.images.items[i]->kind == IMAGE_MISSING)
      image_free (trial.images.items[i]);
    else
      *found = image_set_adopt (set, trial.images.items[i]);
  VEC_FINI (&trial.images);
  index_map_fini (&trial.index);
  string_table_fini (&trial.paths);
  return ok;
}
