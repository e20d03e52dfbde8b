/* Paths, as builds on this or another machine spelt them.  */

#include "config.h"

#include "gcov-io/support/paths.h"

#include <ctype.h>
#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
is_from_windows (const char *path)
{
  return has_drive (path) || strchr (path, '\\');
}

bool
paths_is_absolute (const char *path)
{
  return path[0] == '/' || path[0] == '\\' || has_drive (path);
}

char *
paths_join (const char *dir, const char *name)
{
  /* A name such as \src\a.c lies on the drive of DIR.  */
  if (dir && has_drive (dir) && name[0] == '\\' && name[1] != '\\')
    return xasprintf ("%.2s%s", dir, name);
  if (!dir || !*dir || paths_is_absolute (name))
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
   before it, without looking at any file.  Turn backslashes round, so that the
   UNC name \\server\share becomes /server/share, and make a drive letter a
   capital.  Return PATH.  */
static char *
normalise (char *path)
{
  /* Windows writes these before a long path.  */
  size_t skipped = !strncmp (path, "\\\\?\\UNC\\", 8) ? 7
                   : !strncmp (path, "\\\\?\\", 4)    ? 4
                                                      : 0;
  memmove (path, path + skipped, strlen (path + skipped) + 1);
  if (!*path)
    return path;
  for (char *at = path; (at = strchr (at, '\\'));)
    *at = '/';
  size_t root_size = has_drive (path) ? strlen ("C:/") : path[0] == '/';
  if (root_size > 1)
    path[0] = (char)toupper ((unsigned char)path[0]);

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
after_prefix (const char *path, const char *prefix, bool ignores_case)
{
  size_t length = strlen (prefix);
  if (length == 0 || !strcmp (prefix, "."))
    return paths_is_absolute (path) ? NULL : path;
  if ((ignores_case ? strncasecmp : strncmp) (path, prefix, length) != 0)
    return NULL;
  if (path[length] == '/')
    return path + length + 1;
  return !path[length] || prefix[length - 1] == '/' ? path + length : NULL;
}

/* Return PATH after MAP, which is OLD=NEW, or NULL if that does not apply.
   Case does not matter if PATH came FROM_WINDOWS, or if OLD does.  */
static char *
apply_map (const char *map, const char *path, bool from_windows)
{
  const char *equals = strchr (map, '=');
  if (!equals)
    return NULL;
  char *old = xstrndup (map, equals - map);
  bool ignores_case = from_windows || is_from_windows (old);
  const char *rest = after_prefix (path, normalise (old), ignores_case);
  free (old);
  return rest ? normalise (paths_join (equals + 1, *rest ? rest : ".")) : NULL;
}

static bool
exists (const char *path)
{
  return access (path, F_OK) == 0;
}

/* Give the last name of PATH, which starts at NAME, the case of an entry of
   its folder.  Return false if there is none.  */
static bool
match_name_case (char *path, char *name)
{
  char *folder = paths_folder (path);
  struct dirent **entries;
  int n_entries = scandir (folder, &entries, NULL, alphasort);
  free (folder);
  bool found = false;
  for (int i = 0; i < n_entries; i++)
    {
      if (!found && (found = strcasecmp (entries[i]->d_name, name) == 0))
        memcpy (name, entries[i]->d_name, strlen (name));
      free (entries[i]);
    }
  if (n_entries >= 0)
    free (entries);
  return found;
}

/* If no file is called PATH, but one is in another case, spell PATH so.  On
   Windows, #include "Board.h" finds board.h, and the compiler records the name
   that it was given.  */
static void
match_case (char *path)
{
  if (has_drive (path) || exists (path))
    return;
  char *copy = xstrdup (path);
  bool found = true;
  for (char *name = copy + (*copy == '/'); found && *name;)
    {
      char *end = name + strcspn (name, "/"), separator = *end;
      *end = '\0';
      found = exists (copy) || match_name_case (copy, name);
      *end = separator;
      name = end + (separator != '\0');
    }
  if (found)
    memcpy (path, copy, strlen (path));
  free (copy);
}

/* Return NAME in DIR, normalised and mapped.  Set *IS_MAPPED to whether one of
   PREFIX_MAPS applied.  */
static char *
map_path (const path_options *prefix_maps, const char *dir, const char *name,
          bool *is_mapped)
{
  bool from_windows = is_from_windows (name) || (dir && is_from_windows (dir));
  char *path = paths_join (dir, name);
  /* Elsewhere a backslash may be part of a name.  */
  bool is_literal = from_windows && exists (path);
  *is_mapped = false;
  if (is_literal || !*path)
    return path;

  char *mapped = NULL;
  normalise (path);
  for (size_t i = prefix_maps->n; !mapped && i-- > 0;)
    mapped = apply_map (prefix_maps->items[i], path, from_windows);
  *is_mapped = mapped != NULL;
  if (!mapped)
    mapped = apply_map (ANY_FOLDER "=.", path, false);
  if (mapped)
    {
      free (path);
      path = mapped;
    }
  if (from_windows)
    match_case (path);
  return path;
}

/* If following the symbolic links of FOLDER makes NAME another file than
   SPELT, which takes ".." as text, return that file; else NULL.

     ln -s /scratch/build build; cd build; cc ../src/a.c

   records the folder $PWD, and compiles /scratch/src/a.c.  */
static char *
through_links (const char *folder, const char *name, const char *spelt)
{
  char *path = paths_join (folder, name), *result = NULL;
  struct stat real, other;
  if (stat (path, &real) == 0
      && (stat (spelt, &other) != 0 || other.st_dev != real.st_dev
          || other.st_ino != real.st_ino))
    {
      char *parent = paths_folder (path),
           *real_parent = realpath (parent, NULL);
      if (real_parent)
        result = normalise (paths_join (real_parent, paths_base_name (path)));
      free (real_parent);
      free (parent);
    }
  free (path);
  return result;
}

/* Return whether the relative paths A and B start in the same folder.  */
static bool
start_alike (const char *a, const char *b)
{
  size_t length = strcspn (a, "/\\");
  return a[length] && !strncmp (a, b, length) && b[length]
         && strchr ("/\\", b[length]);
}

/* If the relative NAME starts from the root of the sources, and not from DIR,
   which is FOLDER here, return its file; else NULL.

     cd $src/build; cc -ffile-prefix-map=$src=. $src/a.c

   is how CMake compiles, and records the name ./a.c and the folder ./build.  A
   folder outside $src stays absolute.  A library's main.c must not become the
   user's, so that a file of the name exists is not enough.  */
static char *
from_source_root (const path_options *prefix_maps, const char *dir,
                  const char *folder, const char *name)
{
  bool is_mapped;
  char *path = map_path (prefix_maps, NULL, name, &is_mapped);
  bool is_likely;
  if (!paths_is_absolute (dir))
    is_likely = start_alike (dir, name) || exists (folder);
  else if (is_mapped)
    is_likely = strchr (name, '/') || exists (folder);
  else
    is_likely = start_alike ("./", name) && exists (folder);
  if (is_likely && exists (path))
    return path;
  free (path);
  return NULL;
}

/* The tests are in etm2gcda.source/paths.sh.  */
char *
paths_resolve (const path_options *prefix_maps, const char *dir,
               const char *name)
{
  bool is_mapped;
  char *path = map_path (prefix_maps, dir, name, &is_mapped);
  bool goes_up = strstr (name, "../") != NULL;
  bool is_in_dir = dir && *dir && !paths_is_absolute (name);
  if ((!goes_up && !is_in_dir) || ((is_mapped || !goes_up) && exists (path)))
    return path;

  char *folder
      = is_in_dir ? map_path (prefix_maps, NULL, dir, &is_mapped) : NULL;
  char *better = goes_up ? through_links (folder, name, path) : NULL;
  if (!better && is_in_dir && !exists (path))
    better = from_source_root (prefix_maps, dir, folder, name);
  free (folder);
  if (!better)
    return path;
  free (path);
  return better;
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
