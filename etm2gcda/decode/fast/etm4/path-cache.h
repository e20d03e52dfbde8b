/* The hottest loop.  A leg is the atom packets between two addresses, with the
   second address.  Programs repeat their legs, so a cache of whole legs takes
   one look-up for what would be several, and no branch depends on the shape of
   the trace.  It has no effect that walk.c would not have.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_PATH_CACHE_H
#define ETM2GCDA_DECODE_FAST_ETM4_PATH_CACHE_H

#include "etm2gcda/decode/fast/etm4/packet-loop.h"

/* Advance RUN, which has no return stack, over the legs whose address starts
   before END, adding 1 to all that it passes.  Stop early at a packet of
   another kind, or one that TABLES do not know.  */
void legs_run (struct run *run, struct tables *tables, const uint8_t *end);

#endif
