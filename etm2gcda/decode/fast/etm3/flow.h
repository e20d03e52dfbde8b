/* What the packets of ETMv3 and PTM do to a walk that is counting.  A result
   of false is as in advance.h.  AFTER is the byte after the packet.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM3_FLOW_H
#define ETM2GCDA_DECODE_FAST_ETM3_FLOW_H

#include "etm2gcda/decode/fast/etm3/packet.h"
#include "etm2gcda/decode/fast/walker.h"

/* Return the code address of ADDRESS, and make it the latest of STATE.  */
uint32_t etm3_flow_take_address (struct walk_state *state,
                                 struct etm3_address address);

/* Take whatever PACKET says of the context.  */
void etm3_flow_context (struct walk *walk, const struct etm3_packet *packet);

/* Follow ATOMS, but for a last one that a later packet cancels.  */
bool etm3_flow_atoms (struct walk *walk, struct atoms atoms,
                      const uint8_t *after);

/* Follow the ETM3_BRANCH or the ETM3_WAYPOINT PACKET.  */
bool etm3_flow_branch (struct walk *walk, const struct etm3_packet *packet);
bool etm3_flow_waypoint (struct walk *walk, const struct etm3_packet *packet);

#endif
