/* --annotate: source in gcov's layout, with a trace profile's counts and the
   PMU lines of Google's gcov.  */

#ifndef GCOV_DUMP_EXT_ANNOTATE_H
#define GCOV_DUMP_EXT_ANNOTATE_H

#include "gcov-dump-ext/line-counts.h"

/* Print each source file that has a line in COUNTS, or in a PMU record of
   their profile.  */
void annotate_sources (const struct dump *dump,
                       const struct line_counts *counts);

#endif
