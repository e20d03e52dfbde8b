/* Giving a loop with constant bounds all its turns.  The code shows fewer if
   the loop was vectorised, and none if it became a call of memset:

       for (i = 0; i < 40; i++)     <- the code turns 5 times
         out[i] = in[i] >> 1;

   Test: etm2gcda.profile-use/loops.sh.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_COUNTED_LOOPS_H
#define ETM2GCDA_ANALYSIS_ARCS_COUNTED_LOOPS_H

#include "etm2gcda/analysis/arcs/carry.h"

/* Raise the counts within each counted loop of GRAPH to what its complete runs
   imply.  ARCS has an item for each arc of GRAPH.  */
void counted_loops_complete (const struct side_graph *graph,
                             struct arc_evidence *arcs);

#endif
