/* Where to look for debug files, and how to spell the paths of sources.  */

#ifndef ETM2GCDA_SOURCE_OPTIONS_H
#define ETM2GCDA_SOURCE_OPTIONS_H

#include "gcov-io/support/paths.h"

/* The strings are borrowed, and must outlive the source_set.  */
struct source_options
{
  path_options debug_dirs;  /* The folders given with --debug-dir.  */
  path_options prefix_maps; /* Each is OLD=NEW; the last that matches wins. */
  const char *sysroot;      /* The traced machine's root folder, or NULL.  */
};

#endif
