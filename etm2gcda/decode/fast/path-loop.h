/* The hot loop for a trace unit without a return stack.  Programs repeat their
   paths from one address to the next, so a cache of whole paths takes one
   look-up for what would be several.  A path goes by its atoms and not by its
   packets, so it does not matter where asides have divided those.  */

#ifndef ETM2GCDA_DECODE_FAST_PATH_LOOP_H
#define ETM2GCDA_DECODE_FAST_PATH_LOOP_H

#include "etm2gcda/decode/fast/walker.h"

/* Do what advance_code and advance_address would for the packets of BATCH.  */
bool path_loop_run (struct walk *walk, const struct batch *batch);

#endif
