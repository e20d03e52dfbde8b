/* The functions that GCC folded into another without leaving a symbol.

       static int on_error (int x) { s += x; return s * 3; }
       static int on_data (int x) { s += x; return s * 3; }

   All calls of on_data become calls of on_error, whose code then has the runs
   of both.  Only the text shows it: on_data is called, was never inlined, and
   has no code.  Test: programs/expect/folded.c.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_HIDDEN_FOLDS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_HIDDEN_FOLDS_H

#include "etm2gcda/analysis/coverage/function-table.h"

/* Set IS_FOLDED in the definitions of TABLE that may have the runs of such a
   function.  TABLE is that of the N UNITS.  */
void hidden_folds_mark (struct function_table *table,
                        const struct unit_result *units, size_t n);

#endif
