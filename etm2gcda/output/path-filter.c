/* --include and --exclude.  */

#include "config.h"

#include "etm2gcda/output/path-filter.h"

#include <fnmatch.h>
#include <string.h>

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

static bool
any_matches (const char *const *patterns, size_t count, const char *path)
{
  for (size_t i = 0; i < count; i++)
    if (pattern_matches (patterns[i], path))
      return true;
  return false;
}

bool
path_filter_keeps (const struct output_options *options, const char *path)
{
  if (options->includes.n > 0
      && !any_matches (options->includes.items, options->includes.n, path))
    return false;
  return !any_matches (options->excludes.items, options->excludes.n, path);
}
