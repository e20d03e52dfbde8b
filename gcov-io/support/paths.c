/* Paths as text.  */

#include "config.h"

#include "gcov-io/support/paths.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* Bazel and Android give this as the folder of a build, for want of one that
   is the same on every machine.  */
#define ANY_FOLDER "/proc/self/cwd"

/* Firmware is often built on Windows.  */
static bool
has_drive (const char *path)
{
  return isalpha ((unsigned char)path[0]) && path[1] == ':'
         && (path[2] == '/' || path[2] == '\\');
}

static bool
is_absolute (const char *path)
{
  return path[0] == '/' || has_drive (path);
}

char *
paths_join (const char *dir, const char *name)
{
  if (!dir || !*dir || is_absolute (name))
    return xstrdup (name);
  size_t dir_size = strlen (dir), name_size = strlen (name) + 1;
  char *path = xmalloc (dir_size + 1 + name_size);
  *stpcpy (path, dir) = '/';
  memcpy (path + dir_size + 1, name, name_size);
  return path;
}

const char *
paths_base_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

char *
paths_folder (const char *path)
{
  size_t length = paths_base_name (path) - path;
  return length ? xstrndup (path, MAX (length - 1, 1)) : xstrdup (".");
}

/* Remove from PATH its empty parts, each ".", and each ".." that has a part
   before it, without looking at any file.  Return PATH.  */
static char *
normalise (char *path)
{
  if (!*path)
    return path;
  size_t root_size = has_drive (path) ? strlen ("C:/") : path[0] == '/';
  if (root_size > 1)
    for (char *at = path; (at = strchr (at, '\\'));)
      *at = '/';

  /* What lies before KEPT cannot be taken back.  */
  char *root = path + root_size, *kept = root, *out = root;
  for (const char *in = root; *in; in += *in == '/')
    {
      size_t length = strcspn (in, "/");
      bool is_up = length == 2 && in[0] == '.' && in[1] == '.';
      if (is_up && (out > kept || root_size))
        while (out > kept && *--out != '/')
          ;
      else if (length > 1 || (length == 1 && in[0] != '.'))
        {
          if (out > root)
            *out++ = '/';
          out = (char *)memmove (out, in, length) + length;
          if (is_up)
            kept = out;
        }
      in += length;
    }
  if (out == path)
    *out++ = '.';
  *out = 0;
  return path;
}

/* If PATH is PREFIX or lies in it, return the rest of PATH; else NULL.  Both
   are normalised.  */
static const char *
after_prefix (const char *path, const char *prefix)
{
  size_t length = strlen (prefix);
  if (length == 0 || !strcmp (prefix, "."))
    return is_absolute (path) ? NULL : path;
  if (strncmp (path, prefix, length) != 0)
    return NULL;
  if (path[length] == '/')
    return path + length + 1;
  return !path[length] || prefix[length - 1] == '/' ? path + length : NULL;
}

/* Return PATH after MAP, which is OLD=NEW, or NULL if that does not apply. */
static char *
apply_map (const char *map, const char *path)
{
  const char *equals = strchr (map, '=');
  if (!equals)
    return NULL;
  char *old = normalise (xstrndup (map, equals - map));
  const char *rest = after_prefix (path, old);
  free (old);
  return rest ? normalise (paths_join (equals + 1, *rest ? rest : ".")) : NULL;
}

char *
paths_resolve (const path_options *prefix_maps, const char *dir,
               const char *name)
{
  char *path = normalise (paths_join (dir, name)), *mapped = NULL;
  if (!*path)
    return path;
  for (size_t i = prefix_maps->n; !mapped && i-- > 0;)
    mapped = apply_map (prefix_maps->items[i], path);
  if (!mapped)
    mapped = apply_map (ANY_FOLDER "=.", path);
  if (!mapped)
    return path;
  free (path);
  return mapped;
}

static bool
pattern_matches (const char *pattern, const char *path)
{
  while (strncmp (pattern, "./", 2) == 0)
    pattern += 2;
  size_t length = strlen (pattern);
  while (length > 0 && pattern[length - 1] == '/')
    length--;

  char *stem = xstrndup (pattern, length);
  bool found = fnmatch (stem, path, FNM_LEADING_DIR) == 0;
  if (pattern[0] != '/')
    for (const char *slash = strchr (path, '/'); slash && !found;
         slash = strchr (slash + 1, '/'))
      found = fnmatch (stem, slash + 1, FNM_LEADING_DIR) == 0;
  free (stem);
  return found;
}

bool
paths_match (const path_options *patterns, const char *path)
{
  for (size_t i = 0; i < patterns->n; i++)
    if (pattern_matches (patterns->items[i], path))
      return true;
  return false;
}
