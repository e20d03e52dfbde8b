/* Which GCC's tools will read an output.  */

#ifndef ETM2GCDA_OUTPUT_GCC_VERSION_H
#define ETM2GCDA_OUTPUT_GCC_VERSION_H

#include "etm2gcda/output/output.h"

struct gcc_version
{
  unsigned major, minor;
};

/* Set *VERSION from --gcc, else from the producer that most of the units of
   OUT name, else from the gcov on PATH.  Fail if none of them tells, or if
   that GCC is too old.  When --gcc gives only a major number and NEEDS_MINOR
   is set, look for the minor one in the same places.  */
bool gcc_version_choose (struct output *out, bool needs_minor,
                         struct gcc_version *version, struct diag *diag);

#endif
