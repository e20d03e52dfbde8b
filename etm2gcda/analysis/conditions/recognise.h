/* Recognise the decisions of the source in a function that GCC compiled
   without optimisation.  doc/internals/conditions.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_RECOGNISE_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_RECOGNISE_H

#include "etm2gcda/analysis/cfg/cfg-image.h"
#include "etm2gcda/analysis/conditions/decision.h"
#include "etm2gcda/analysis/conditions/expressions.h"

typedef VEC (struct decision) decision_list;

void decision_list_fini (decision_list *list);

/* Return whether each term of the out-of-line SCOPE has kept its branch, so
   that its decisions can be recognised.  Its unit's rows are loaded.  */
bool recognise_is_possible (const struct source_scope *scope);

/* Append the decisions of SCOPE, a function of IMAGE that
   recognise_is_possible accepts, to LIST, by ascending address.  They borrow
   the rows of SCOPE's unit.  */
void recognise_decisions (decision_list *list, const struct cfg_image *image,
                          const struct source_scope *scope,
                          struct expression_files *files);

#endif
