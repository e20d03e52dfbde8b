/* The common packets, one at a time, where the tables know them already.  This
   has no effect that walk.c would not have.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_PACKET_LOOP_H
#define ETM2GCDA_DECODE_FAST_ETM4_PACKET_LOOP_H

#include "etm2gcda/decode/fast/tables.h"

enum
{
  /* A power of two, and more than a trace unit's 15.  */
  RETURN_STACK_SIZE = 16,
  RUN_LONGEST_PACKET = 9
};

struct return_stack
{
  uint64_t addrs[RETURN_STACK_SIZE];
  unsigned top, depth;
  bool is_partial; /* The trace unit may hold entries that we do not.  */
};

static inline void
return_stack_push (struct return_stack *stack, uint64_t addr)
{
  stack->addrs[++stack->top % RETURN_STACK_SIZE] = addr;
  stack->depth += stack->depth < RETURN_STACK_SIZE;
}

/* Make ADDR the newest entry of HISTORY.  */
static inline void
history_add (uint64_t history[HISTORY_SIZE], uint64_t addr)
{
  history[2] = history[1];
  history[1] = history[0];
  history[0] = addr;
}

struct run
{
  const uint8_t *bytes;
  uint32_t node;
  uint64_t *history;
  struct return_stack *stack; /* NULL if the trace unit has none.  */
  bool is_64_bit, cycles_have_commit;
};

/* Advance RUN through TABLES, adding 1 to all that it passes, up to the first
   packet that starts at or after END, or that it cannot follow.  If it stops
   at an atom packet, return the header of the atoms that are left; else 0.  */
unsigned run_packets (struct run *run, const struct tables *tables,
                      const uint8_t *end);

#endif
