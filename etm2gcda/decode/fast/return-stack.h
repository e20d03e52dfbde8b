/* The decoder's copy of a trace unit's return stack.  A unit that has one
   leaves out the address of a return that goes to the entry on top.  */

#ifndef ETM2GCDA_DECODE_FAST_RETURN_STACK_H
#define ETM2GCDA_DECODE_FAST_RETURN_STACK_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  /* This is a power of two, and more than a trace unit's 15.  */
  RETURN_STACK_SIZE = 16
};

/* All zeros is an empty stack.  */
struct return_stack
{
  uint64_t addrs[RETURN_STACK_SIZE]; /* A ring of code addresses.  */
  unsigned top, depth;
  bool is_partial; /* The trace unit may hold entries that this lacks.  */
};

/* Return the entry of STACK that has N_ABOVE others above it.  */
static inline uint64_t *
return_stack_entry (struct return_stack *stack, unsigned n_above)
{
  return &stack->addrs[(stack->top - n_above) % RETURN_STACK_SIZE];
}

static inline void
return_stack_push (struct return_stack *stack, uint64_t addr)
{
  stack->addrs[++stack->top % RETURN_STACK_SIZE] = addr;
  stack->depth += stack->depth < RETURN_STACK_SIZE;
}

#endif
