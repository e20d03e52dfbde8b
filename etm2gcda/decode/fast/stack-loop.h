/* The hot loop for a trace unit with a return stack.  Where atoms lead then
   depends on the stack, so this takes a step for each packet.  Calls and
   returns are too irregular for the host to predict, so no branch of the loop
   depends on them.  */

#ifndef ETM2GCDA_DECODE_FAST_STACK_LOOP_H
#define ETM2GCDA_DECODE_FAST_STACK_LOOP_H

#include "etm2gcda/decode/fast/walker.h"

/* Do what advance_code and advance_address would for the packets of BATCH.  */
bool stack_loop_run (struct walk *walk, const struct batch *batch);

#endif
