/* Keep an output from replacing a file that cannot be made again.  */

#ifndef ETM2GCDA_OUTPUT_OVERWRITE_H
#define ETM2GCDA_OUTPUT_OVERWRITE_H

#include "gcov-io/support/diag.h"

/* Fail if PATH is a regular file that looks like a capture, a binary or a
   source.  An older output, an empty file and other text may be replaced.  */
bool overwrite_check (const char *path, struct diag *diag);

#endif
