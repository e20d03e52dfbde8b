/* What the packets that only ETMv4 and ETE have do to a walk.  A result of
   false is as in advance.h.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_FLOW_H
#define ETM2GCDA_DECODE_FAST_ETM4_FLOW_H

#include "etm2gcda/decode/fast/walker.h"

/* The exception in the walk's state has the preferred return address ADDR.  */
bool etm4_flow_exception (struct walk *walk, uint64_t addr);

/* The branch at ADDR was taken, and none before it.  */
bool etm4_flow_source_address (struct walk *walk, uint64_t addr);

/* Follow ATOMS, whose packet ends at AFTER.  If the trace unit speculates, a
   later packet may cancel the last of them or turn it round.  */
bool etm4_flow_atoms (struct walk *walk, struct atoms atoms,
                      const uint8_t *after);

/* Return whether a packet from AFTER on cancels the exception before it.  */
bool etm4_flow_is_cancelled (struct walk *walk, const uint8_t *after);

#endif
