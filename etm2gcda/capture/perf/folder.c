/* The folders that "perf record --kcore" and "--threads" write.  */

#include "config.h"

#include "etm2gcda/capture/perf/folder.h"

#include <sys/stat.h>

#include "gcov-io/support/paths.h"

static const char data_name[] = "data";

/* Return PATH if it is a regular file.  Else free it and return NULL.  */
static char *
if_regular (char *path)
{
  struct stat status;
  if (stat (path, &status) == 0 && S_ISREG (status.st_mode))
    return path;
  free (path);
  return NULL;
}

char *
perf_folder_data (const char *path)
{
  return if_regular (paths_join (path, data_name));
}

char *
perf_folder_sibling (const char *data_path, const char *name)
{
  const char *base = paths_base_name (data_path);
  if (strcmp (base, data_name) != 0)
    return NULL;
  return if_regular (
      xasprintf ("%.*s%s", (int)(base - data_path), data_path, name));
}
