/* What the trace says of the core's state, and the place that this puts a
   walk in.  */

#ifndef ETM2GCDA_DECODE_FAST_CONTEXT_H
#define ETM2GCDA_DECODE_FAST_CONTEXT_H

#include "etm2gcda/decode/fast/walker.h"

/* Start counting at the code address ADDR, in the current context.  */
void context_enter (struct walk *walk, uint64_t addr);

/* Stay at the same address, but in the place of the current context.  */
void context_move (struct walk *walk);

/* Note a part of the context.  Call context_move after the last.  */
void context_set_mode (struct walk_state *state, unsigned exception_level,
                       bool non_secure, bool is_64_bit);
void context_set_id (struct walk_state *state, uint32_t context_id);
void context_set_vmid (struct walk_state *state, uint32_t vmid);

/* Take a timestamp whose bits under MASK are VALUE.  The others are those of
   the one before.  */
void context_take_timestamp (struct walk *walk, uint64_t value, uint64_t mask);

/* Return a limit below which a later timestamp would change nothing but the
   state's TIMESTAMP.  */
uint64_t context_timestamp_limit (const struct walk *walk);

/* Make the code address ADDR the newest of STATE's history.  */
static inline void
context_add_address (struct walk_state *state, uint64_t addr)
{
  state->history[2] = state->history[1];
  state->history[1] = state->history[0];
  state->history[0] = addr;
}

#endif
