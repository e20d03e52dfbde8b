/* Finding, among the statements of GCC's dump, the constants that a function
   returns and the tests of what a call returned.  Once the call is inlined,
   each return jumps straight to its arm, and the test leaves no sign:

       if (!parse (p))     <- no branch of its own
         goto error;

   Test: etm2gcda.profile-use/unseen.sh.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_RESULTS_H
#define ETM2GCDA_ANALYSIS_ARCS_RESULTS_H

#include "etm2gcda/analysis/arcs/side-graph.h"

/* The PHI that defines the SSA name VERSION has VALUE from the block FROM.  */
struct phi_constant
{
  uint64_t version;
  uint32_t from;
  int32_t value;
};

/* What has been read of one function.  All zeros is nothing.  */
struct results
{
  uint32_t block;                      /* The block being read.  */
  VEC (struct phi_constant) constants; /* Those of BLOCK's PHIs.  */
  /* The SSA name that holds the result of the latest call, or 0, and the index
     of that call's event.  */
  uint64_t result;
  uint32_t call;
};

/* Take in the statement TEXT of BLOCK, from after its position, before GRAPH
   gets its event.  ARCS leads from two blocks to the index of their arc.  If
   TEXT tests the result of a call, return the index of that call's event.
   Else return 0.  */
uint32_t results_read (struct results *results, struct side_graph *graph,
                       const struct index_map *arcs, uint32_t block,
                       const char *text);

/* Release RESULTS, and leave it ready for the next function.  */
void results_fini (struct results *results);

#endif
