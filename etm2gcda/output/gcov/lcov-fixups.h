/* Agreement among the copies of a function, and of a line.  lcov 2 adds them
   up across units, and stops if the sums contradict each other.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_LCOV_FIXUPS_H
#define ETM2GCDA_OUTPUT_GCOV_LCOV_FIXUPS_H

#include "etm2gcda/analysis/coverage/report.h"

/* Change the N_REPORTS REPORTS so that in each file a name has one first line,
   a first line has one last line, and a line ran if and only if one of its
   branches did.  No line's count changes.  Equal paths must be equal pointers,
   and the functions' names must be in NAMES.  */
void lcov_fixups_apply (struct report *reports, size_t n_reports,
                        struct string_table *names);

#endif
