/* Move a walk through the code, and count what it passes.  A result of false
   says that the trace contradicts the code, and that the walk has stopped.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_ADVANCE_H
#define ETM2GCDA_DECODE_FAST_ETM4_ADVANCE_H

#include "etm2gcda/decode/fast/etm4/walker.h"

/* The next instruction is at the code address ADDR.  */
bool flow_address (struct walk *walk, uint64_t addr);

/* Follow the atom packet HEADER.  */
bool flow_atoms (struct walk *walk, unsigned header);

/* An exception has the preferred return address ADDR.  */
bool flow_exception (struct walk *walk, uint64_t addr);

/* The branch at ADDR was taken, and none before it.  */
bool flow_source_address (struct walk *walk, uint64_t addr);

/* A trace unit empties its return stack for a sync, but the atoms between the
   Trace Info packet and the address may be older than that.  So mark the stack
   at the one, and drop what is below the mark, if any, after the other.  */
void flow_mark_stack (struct walk *walk);
void flow_trim_stack (struct walk *walk);

#endif
