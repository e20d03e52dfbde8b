/* Find the graph of the side build that belongs to each function of an image,
   and check that the two builds are of the same sources.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_IDENTIFY_H
#define ETM2GCDA_ANALYSIS_ARCS_IDENTIFY_H

#include "etm2gcda/analysis/arcs/expansion.h"
#include "etm2gcda/analysis/function.h"

/* What tells apart the graphs of one name, for the functions of one image.  */
struct identifier
{
  const struct side_build *build;
  /* Under the index of a unit of the image and that of a unit of BUILD, how
     many functions the two have in common.  */
  struct pair_map votes;
  /* From the pointer_key of a function without code in its own unit to the
     index of that unit.  Link-time optimisation puts the code in another.  */
  struct index_map unit_of;
};

/* Add to VOTES the functions that UNIT, whose scopes are loaded, has in common
   with each unit of the side build.  IDENTIFIER starts as all zeros but for
   its BUILD.  */
void identifier_add_unit (struct identifier *identifier,
                          const struct source_unit *unit);
void identifier_fini (struct identifier *identifier);

/* Fill the empty FOUND with the graphs of the out-of-line SCOPE, after all the
   units of its image have been added.  There are several only if the side
   build compiled one source twice.  Fail if the side build has the function at
   another place.  */
bool identify_scope (const struct identifier *identifier,
                     const struct source_scope *scope, side_graphs *found,
                     struct diag *diag);

/* Fail if the statements of VIEW are not those of its EXPANSION.  */
bool identify_check_statements (const struct function_view *view,
                                const struct expansion *expansion,
                                struct diag *diag);

#endif
