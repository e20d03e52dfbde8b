/* Finding the files that hold an image's debug information.  Each function
   returns a loaded file that the caller owns, or fails with NULL.  */

#ifndef ETM2GCDA_SOURCE_DEBUG_SEARCH_H
#define ETM2GCDA_SOURCE_DEBUG_SEARCH_H

#include "etm2gcda/source/debug-file.h"
#include "etm2gcda/source/options.h"

/* Return the file with IMAGE's DWARF: IMAGE itself, or a separate one.  On
   failure set *ABSENT to whether there is none.  */
struct debug_file *debug_search_main (const struct source_options *options,
                                      const struct image *image, bool *absent,
                                      struct diag *diag);

/* Return the dwz supplement that FILE names.  */
struct debug_file *
debug_search_supplement (const struct source_options *options,
                         const struct debug_file *file, struct diag *diag);

/* Return the package of IMAGE's split units.  Most images have none.  */
struct debug_file *debug_search_package (const struct source_options *options,
                                         const struct image *image,
                                         struct diag *diag);

/* Such a function tells the wanted .dwo from others of its name.  */
typedef bool split_file_test (void *data, const struct debug_file *file);

/* Return the .dwo file NAME of a unit of IMAGE that was compiled in COMP_DIR,
   which may be NULL.  */
struct debug_file *debug_search_split (const struct source_options *options,
                                       const struct image *image,
                                       const char *comp_dir, const char *name,
                                       split_file_test *is_wanted, void *data,
                                       struct diag *diag);

#endif
