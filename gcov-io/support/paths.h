/* Paths, as builds on this or another machine spelt them.  */

#ifndef GCOV_IO_SUPPORT_PATHS_H
#define GCOV_IO_SUPPORT_PATHS_H

#include <stdbool.h>

#include "gcov-io/support/vec.h"

/* The values of a repeated option, borrowed.  */
typedef VEC (const char *) path_options;

/* Return NAME, taken from the folder DIR if it is relative.  DIR may be NULL
   or empty.  The caller owns the result.  */
char *paths_join (const char *dir, const char *name);

/* Return the folder of the file PATH.  The caller owns it.  */
char *paths_folder (const char *path);

/* Return the last part of PATH, which stays borrowed.  */
const char *paths_base_name (const char *path);

/* Return whether PATH starts at a root, of this machine or of Windows.  */
bool paths_is_absolute (const char *path);

/* Return NAME in DIR, normalised and put through the last of PREFIX_MAPS that
   matches whole leading names of it.  Each of those is OLD=NEW.  The caller
   owns the result.

   This alone looks at the file system, and only where the spelling can mean
   more than one file: a ".." after what may be a symbolic link, a name from
   Windows, whose case may be wrong, or a NAME that was made relative to the
   root of the sources, and not to DIR.  */
char *paths_resolve (const path_options *prefix_maps, const char *dir,
                     const char *name);

/* Return whether PATH matches one of PATTERNS.  A pattern is a shell wildcard
   whose * also matches a slash.  It must match a run of whole components of
   PATH, from the first one if it starts with a slash.  */
bool paths_match (const path_options *patterns, const char *path);

#endif
