/* --include and --exclude.  */

#include "config.h"

#include "etm2gcda/output/path-filter.h"

bool
path_filter_keeps (const struct output_options *options, const char *path)
{
  return (options->includes.n == 0 || paths_match (&options->includes, path))
         && !paths_match (&options->excludes, path);
}
