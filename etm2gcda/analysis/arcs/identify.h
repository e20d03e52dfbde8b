/* Which graph of the side build is of which function of an image, and whether
   the two builds are of the same sources.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_IDENTIFY_H
#define ETM2GCDA_ANALYSIS_ARCS_IDENTIFY_H

#include "etm2gcda/analysis/arcs/expansion.h"
#include "etm2gcda/analysis/function.h"

/* How well each unit of the side build fits one unit of an image.  */
struct unit_votes
{
  const struct side_build *build;
  /* From the index of a side unit to how many of the functions it has.  */
  struct u64_map votes;
};

/* Count the VOTES of UNIT, whose scopes are loaded, for the units of BUILD. */
void unit_votes_init (struct unit_votes *votes, const struct side_build *build,
                      const struct source_unit *unit);
void unit_votes_fini (struct unit_votes *votes);

/* Fill the empty FOUND with the graphs of the out-of-line SCOPE, which is in
   the unit of VOTES.  There are several only if the side build compiled one
   source twice.  Fail if the side build has the function at another place.  */
bool identify_scope (const struct unit_votes *votes,
                     const struct source_scope *scope, side_graphs *found,
                     struct diag *diag);

/* Fail if the statements of VIEW are not those of its EXPANSION.  */
bool identify_check_statements (const struct function_view *view,
                                const struct expansion *expansion,
                                struct diag *diag);

#endif
