/* The paths of source files and debug files.  Each result is owned by the
   caller.  */

#ifndef ETM2GCDA_SOURCE_PATHS_H
#define ETM2GCDA_SOURCE_PATHS_H

#include "etm2gcda/source/source.h"

/* Return NAME, taken from the folder DIR if it is relative.  DIR may be NULL
   or empty.  */
char *paths_join (const char *dir, const char *name);

/* Return the folder of the file PATH.  */
char *paths_folder (const char *path);

/* Return the last part of PATH, which stays borrowed.  */
const char *paths_base_name (const char *path);

/* Return NAME in DIR, normalised and put through the prefix maps of
   OPTIONS.  */
char *paths_resolve (const struct source_options *options, const char *dir,
                     const char *name);

#endif
