/* Inlining that the traced binary does not have.  GCC up to 15 leaves a hot
   call if the callee is over its size limits:

       void mix (int i) { ...60 instructions... }
       for (i = 0; i < 2000; i++)
         mix (i);

   But it inlines whatever the profile records as inlined, of any size.  This
   is a policy rather than a measurement, so it has a budget.

   Test: etm2gcda.fdo/fitted-to-gcc.sh.  */

#ifndef ETM2GCDA_ANALYSIS_AFDO_HOT_CALLS_H
#define ETM2GCDA_ANALYSIS_AFDO_HOT_CALLS_H

#include "etm2gcda/analysis/inline-tree/tree.h"

/* The calls of the source that were chosen for inlining.  All zeros is an
   empty choice.  */
struct hot_calls
{
  /* It has the value 1 for each pair of a call site and a callee.  */
  struct pair_map chosen;
  uint64_t growth; /* How many instructions the inlining may add.  */
};

/* Put in the empty CALLS those calls of TREE that save the most for their
   size.  They may add BUDGET instructions of code.  TREE comes from a run that
   executed INSTRUCTIONS instructions, and none of its counts has been copied
   yet.  */
void hot_calls_choose (struct hot_calls *calls, struct tree *tree,
                       uint64_t instructions, uint64_t budget);
void hot_calls_fini (struct hot_calls *calls);

/* Record CALLS as inlined in every copy of their callers in TREE.  The callees
   keep their own counts too, in case GCC cannot inline them.

   GCC inlines bottom up, so every copy of a function will have what is inlined
   into its own body.  Record that too where a copy has a call instead, if the
   call is made more than RARE times.  */
void hot_calls_inline (const struct hot_calls *calls, struct tree *tree,
                       uint64_t rare);

#endif
