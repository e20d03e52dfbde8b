/* What the trace says of the core's state, and the place that this puts a
   walk in.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_CONTEXT_H
#define ETM2GCDA_DECODE_FAST_ETM4_CONTEXT_H

#include "etm2gcda/decode/fast/etm4/walker.h"

/* Return the place of the current context.  */
struct place context_place (struct walk *walk);

/* Stay at the same address, but in the place of the current context.  */
void context_move (struct walk *walk);

/* Take the context, or the timestamp, that PACKET has.  */
void context_take (struct walk *walk, const struct packet *packet);
void context_take_timestamp (struct walk *walk, const struct packet *packet);

/* Return the code address of PACKET, and enter it in STATE's history.  */
uint64_t context_expand_address (struct walk_state *state,
                                 const struct packet *packet);

#endif
