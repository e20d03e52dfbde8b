/* The conditional branches that come from no expression in the source, and
   that GCC therefore does not count as decisions.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_IMPLICIT_BRANCHES_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_IMPLICIT_BRANCHES_H

#include "etm2gcda/analysis/conditions/placed-code.h"
#include "etm2gcda/analysis/conditions/short-circuit.h"

/* Return an array that says of each block of GRAPH whether it only unwinds: an
   exception runs it before any catch clause.  The caller frees it.  */
bool *implicit_find_unwinding (const struct cfg *graph);

/* Return whether GROUP, of CODE, comes from a prologue, an epilogue, a switch,
   va_arg, arithmetic, or the end of a scope that has destructors.  */
bool implicit_is_group (const struct placed_code *code,
                        const struct branch_group *group);

#endif
