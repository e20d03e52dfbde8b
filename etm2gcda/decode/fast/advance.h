/* Move a walk through the code, and count what it passes.  This is the meaning
   of atoms and addresses in every protocol; the hot loops only remember it.
   A result of false says that the trace contradicts the code, and that the
   walk has stopped.  */

#ifndef ETM2GCDA_DECODE_FAST_ADVANCE_H
#define ETM2GCDA_DECODE_FAST_ADVANCE_H

#include "etm2gcda/decode/fast/walker.h"

/* Follow ATOMS.  */
bool advance_atoms (struct walk *walk, struct atoms atoms);

/* Follow the atom packet CODE.  */
bool advance_code (struct walk *walk, unsigned code);

/* The next instruction is at the code address ADDR.  */
bool advance_address (struct walk *walk, uint64_t addr);

/* If the walk awaits the target of a branch and the trace unit has a return
   stack, no address has come, so take the target from there.  */
bool advance_implied_return (struct walk *walk);

/* The instructions up to the code address STOP ran, and had no atom.  If they
   cannot have, the contradiction is CAUSE.  The caller then moves the walk. */
bool advance_until (struct walk *walk, uint64_t stop,
                    enum contradiction cause);

/* Control is at the code address ADDR, wherever it was before.  */
void advance_jump (struct walk *walk, uint64_t addr);

/* What comes next does not continue what came before.  */
void advance_break (struct walk *walk);

/* Control has gone where it cannot be followed, until the next address.  */
void advance_lose (struct walk *walk, const struct mapping *mapping);

/* The trace contradicts the code where the walk is, for CAUSE.  If the image
   there is blamed already, act as advance_lose and return true.  */
bool advance_fail (struct walk *walk, enum contradiction cause);

/* The trace unit has emptied its return stack.  */
void advance_clear_stack (struct walk *walk);

/* An ETMv4 empties its return stack for a sync, but the atoms between the
   Trace Info packet and the address may be older than that.  So mark the stack
   at Trace Info, and after the address drop what is below the mark, if there
   is one.  */
void advance_mark_stack (struct walk *walk);
void advance_trim_stack (struct walk *walk);

#endif
