/* Which GCC's tools will read an output.  */

#ifndef ETM2GCDA_OUTPUT_GCC_VERSION_H
#define ETM2GCDA_OUTPUT_GCC_VERSION_H

#include "etm2gcda/output/output.h"

/* Set *VERSION from --gcc, else from the producer of most of the code of OUT,
   else from the gcov on PATH.  Fail if none of them tells, or if that GCC is
   too old.  FOR_GCOV says that the reader is gcov rather than the compiler.
   Then a minor number that --gcc lacks is looked for in the producer and on
   PATH, and a producer that is too old is passed over.  */
bool gcc_version_choose (struct output *out, bool for_gcov,
                         struct gcc_version *version, struct diag *diag);

#endif
