/* --top: the hottest lines, slowest loads and worst branches of a trace
   profile.  */

#ifndef GCOV_DUMP_EXT_RANKINGS_H
#define GCOV_DUMP_EXT_RANKINGS_H

#include "gcov-dump-ext/line-counts.h"

/* Rank the lines of COUNTS, and the PMU records of their profile.  */
void rankings_print (const struct dump *dump,
                     const struct line_counts *counts);

#endif
