/* --include and --exclude.  */

#ifndef ETM2GCDA_OUTPUT_PATH_FILTER_H
#define ETM2GCDA_OUTPUT_PATH_FILTER_H

#include "etm2gcda/output/output.h"

/* Return whether OPTIONS keep the source file PATH: it matches an --include,
   or there is none, and it matches no --exclude.  */
bool path_filter_keeps (const struct output_options *options,
                        const char *path);

#endif
