/* Whether notes come from the compilation that made a unit.  An uninstrumented
   object holds no stamp or checksum, so the evidence is the compiler's
   release, where each function starts, and which lines have code.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_STALE_CHECK_H
#define ETM2GCDA_ANALYSIS_NOTES_STALE_CHECK_H

#include "etm2gcda/analysis/notes/unit-functions.h"
#include "gcov-io/gcno.h"

/* Return NULL if NOTES agree with UNIT.  Else return a clause that says how
   they differ, which the caller frees.  */
char *stale_check (const struct gcno *notes,
                   const struct unit_functions *unit);

/* Return a row of SCOPE, whose unit is not optimised, with a line that NOTED
   lacks; or NULL.  Notes that agree have one only if the source turns
   optimisation on for that function.  */
const struct source_row *
stale_check_unnoted_row (const struct gcno_function *noted,
                         const struct source_scope *scope);

/* Return whether a pragma or an attribute in the source file PATH sets a level
   of optimisation.  The DWARF tells only the command line's.  */
bool stale_check_sets_optimisation (const char *path);

#endif
