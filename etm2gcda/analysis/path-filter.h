/* Choose source files by the patterns of --include and --exclude.  */

#ifndef ETM2GCDA_ANALYSIS_PATH_FILTER_H
#define ETM2GCDA_ANALYSIS_PATH_FILTER_H

#include "gcov-io/support/paths.h"

/* The source files that the user wants coverage of.  All zeros keeps every
   file.  */
struct path_filter
{
  path_options includes; /* The patterns given with --include.  */
  path_options excludes; /* The patterns given with --exclude.  */
};

/* Return whether FILTER keeps the source file PATH: it matches an --include,
   or there is none, and it matches no --exclude.  */
bool path_filter_keeps (const struct path_filter *filter, const char *path);

#endif
