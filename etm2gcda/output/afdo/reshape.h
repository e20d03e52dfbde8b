/* The compiler inlines before it reads counts, and looks them up by its own
   inline stacks.  These make a tree from the traced binary fit those.  */

#ifndef ETM2GCDA_OUTPUT_AFDO_RESHAPE_H
#define ETM2GCDA_OUTPUT_AFDO_RESHAPE_H

#include "etm2gcda/analysis/inline-tree/tree.h"

/* Share each split-off part out among the copies of its function that call
   it.  Afterwards no part has a body.  */
void reshape_merge_parts (struct tree *tree);

/* Drop what is inlined into inlined code that never ran.  The outer zeros say
   all that it would.  */
void reshape_prune (struct tree *tree);

/* Give each function that ran only inlined, or nearly so, a body: the sum of
   its copies.  GCC decides by that what to inline into the function, and reads
   it where it cannot inline as the binary did.  It never can across units, so
   with LTO the copies are added to any body.  Functions that matter little in
   a run of so many INSTRUCTIONS are left, to save space.  */
void reshape_outline (struct tree *tree, uint64_t instructions);

/* Record as inlined the calls that cost a noticeable share of the run's
   INSTRUCTIONS, so that GCC inlines them.  The callees keep their own counts
   too, in case it cannot.  */
void reshape_inline_hot_calls (struct tree *tree, uint64_t instructions);

/* GCC inlines bottom up, so what a function's own body has inlined, every
   copy of it will.  Where a copy has a call instead, add the callee's share
   of counts, unless the call is rare in a run of so many INSTRUCTIONS.  */
void reshape_complete (struct tree *tree, uint64_t instructions);

#endif
