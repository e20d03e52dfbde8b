/* The functions that a unit of an image defines, by the names that notes
   use.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_UNIT_FUNCTIONS_H
#define ETM2GCDA_ANALYSIS_NOTES_UNIT_FUNCTIONS_H

#include "etm2gcda/image/symbols.h"
#include "etm2gcda/source/source.h"
#include "gcov-io/support/string-table.h"

struct unit_functions
{
  const struct source_unit *unit;
  bool is_optimised;
  /* Its functions out of line, wherever link-time optimisation put them.  */
  VEC (const struct source_scope *) scopes;

  const struct symbols *symbols;
  struct string_table names; /* The assembler names of SCOPES.  */
  VEC (const struct source_scope *) named; /* The scope of each of NAMES.  */
};

/* The code that link-time optimisation made, in units of its own.  All zeros
   is an empty one.  */
struct link_time_code
{
  /* Its out-of-line functions, in the order of their source_function.  */
  VEC (const struct source_scope *) scopes;
  VEC (const struct source_unit *) units;
};

bool link_time_code_init (struct link_time_code *code,
                          struct source_image *source, struct diag *diag);
void link_time_code_fini (struct link_time_code *code);

/* Load UNIT, which is one of SOURCE's, and list it.  SYMBOLS and LINK_TIME
   are the image's.  Call unit_functions_fini even on failure.  */
bool unit_functions_init (struct unit_functions *functions,
                          struct source_image *source,
                          const struct source_unit *unit,
                          const struct symbols *symbols,
                          const struct link_time_code *link_time,
                          struct diag *diag);
void unit_functions_fini (struct unit_functions *functions);

/* Return the code of the function with the assembler name NAME, or NULL.  */
const struct source_scope *
unit_functions_find (const struct unit_functions *functions, const char *name);

/* Return whether the assembler name of SCOPE is unknown, as that of a static
   C++ function is in a stripped image.  */
bool unit_functions_lacks_name (const struct unit_functions *functions,
                                const struct source_scope *scope);

#endif
