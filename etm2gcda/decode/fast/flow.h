/* Move a walk through the code, and count what it passes.  Each function
   returns false, with the walk stopped, if the trace contradicts the code.  */

#ifndef ETM2GCDA_DECODE_FAST_FLOW_H
#define ETM2GCDA_DECODE_FAST_FLOW_H

#include "etm2gcda/decode/fast/walker.h"

/* The next instruction is at the code address ADDR.  */
bool flow_address (struct walk *walk, uint64_t addr);

/* Follow the atom packet HEADER.  */
bool flow_atoms (struct walk *walk, unsigned header);

/* An exception has the preferred return address ADDR.  */
bool flow_exception (struct walk *walk, uint64_t addr);

/* The branch at ADDR was taken, and none before it.  */
bool flow_source_address (struct walk *walk, uint64_t addr);

#endif
