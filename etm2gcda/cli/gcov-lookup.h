/* Find out which gcov the user has.  */

#ifndef ETM2GCDA_CLI_GCOV_LOOKUP_H
#define ETM2GCDA_CLI_GCOV_LOOKUP_H

#include "etm2gcda/output/output.h"

/* Set *VERSION to that of the gcov on PATH, or of gcov-MAJOR if MAJOR is not
   0.  Return whether there is such a program.  */
bool gcov_lookup (unsigned major, struct gcc_version *version);

#endif
