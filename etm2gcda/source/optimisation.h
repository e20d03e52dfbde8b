/* Telling optimised code from unoptimised, by its debug information.  */

#ifndef ETM2GCDA_SOURCE_OPTIMISATION_H
#define ETM2GCDA_SOURCE_OPTIMISATION_H

#include "etm2gcda/source/unit.h"

/* Return whether the compiler optimised UNIT, whose scopes are loaded.  */
bool source_unit_is_optimised (const struct source_unit *unit);

/* Return whether UNIT's variables must be counted, to tell whether it is
   optimised.  */
bool optimisation_needs_variables (const struct source_unit *unit);

/* Return whether the is_stmt rows of SCOPE are GCC's markers of where
   statements began.  Only optimised code has them, so they also show what a
   pragma or an attribute has optimised in a unit that is not.  */
bool source_scope_has_markers (const struct source_scope *scope);

#endif
