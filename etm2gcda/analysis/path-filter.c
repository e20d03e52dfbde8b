/* --include and --exclude.  */

#include "config.h"

#include "etm2gcda/analysis/path-filter.h"

bool
path_filter_keeps (const struct path_filter *filter, const char *path)
{
  return (filter->includes.n == 0 || paths_match (&filter->includes, path))
         && !paths_match (&filter->excludes, path);
}
