/* Counts that gcov can solve for, from those of a trace with ends and gaps.

   A data file has counters for only some arcs, and gcov works out the rest on
   the premise that what enters a block leaves it.  Where trace starts or
   stops that fails, and gcov would show negative counts, or lines that did
   not run.  Fake arcs let flow start and end at any call, so it is enough to
   drop the pieces between a cut and the nearest call.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_CONSERVE_H
#define ETM2GCDA_ANALYSIS_NOTES_CONSERVE_H

#include "etm2gcda/analysis/notes/notes-graph.h"

/* Lower the COUNTS of GRAPH's arcs until they balance.  ENDINGS has, for
   the exit and each block that may stop, how often control ended there. Return
   whether any count changed.  */
bool conserve_counts (const struct notes_graph *graph, uint64_t *counts,
                      const uint64_t *endings);

#endif
