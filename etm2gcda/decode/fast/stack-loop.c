/* The hot loop for a trace unit with a return stack.  */

#include "config.h"

#include "etm2gcda/decode/fast/stack-loop.h"

#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/vector.h"

enum
{
  /* The loop starts afresh after this many steps.  */
  MAX_STEPS = 8192,
  STACK_ROOM = 1 + RETURN_STACK_SIZE + MAX_STEPS + 1
};

/* How far a batch has been followed.  */
struct progress
{
  size_t n_codes, n_addrs; /* This many are done.  */
  unsigned code;           /* What is left of the next atom packet.  */
};

/* The return stack while the loop runs.  It has nodes in place of addresses,
   and is not a ring: its entries are those after FLOOR, up to TOP.  */
struct node_stack
{
  uint32_t nodes[STACK_ROOM];
  ptrdiff_t floor, top;
  /* The returns that it has given, which have yet to be counted.  */
  struct
  {
    uint32_t await, target;
  } returns[MAX_STEPS + 1];
  size_t n_returns;
};

static void
load_stack (struct walk *walk, struct node_stack *stack)
{
  struct return_stack *ring = &walk->state->stack;
  stack->nodes[0] = 0;
  stack->floor = 0;
  stack->top = ring->depth;
  stack->n_returns = 0;
  for (unsigned i = 0; i < ring->depth; i++)
    stack->nodes[ring->depth - i]
        = graph_block (&walk->tables->graph, here (walk)->place,
                       *return_stack_entry (ring, i));
}

static TUNED void
store_stack (struct walk *walk, const struct node_stack *stack)
{
  struct tables *tables = walk->tables;
  struct return_stack *ring = &walk->state->stack;
  ring->depth = (unsigned)(stack->top - stack->floor);
  for (unsigned i = 0; i < ring->depth; i++)
    *return_stack_entry (ring, i)
        = tables->graph.nodes.items[stack->nodes[stack->top - i]].start;
  const uint64_t delta = walk->delta;
  for (size_t i = 0, n = stack->n_returns; i < n; i++)
    tables_count_return (tables, stack->returns[i].await,
                         stack->returns[i].target, delta);
}

/* Return A if CONDITION is 1, or B if it is 0, without a branch.  */
static TUNED_INLINE size_t
choose (size_t condition, size_t a, size_t b)
{
  return b ^ ((a ^ b) & -condition);
}

/* Follow BATCH from *DONE, for as long as the tables know the packets and for
   at most MAX_STEPS.  */
static TUNED __attribute__ ((noinline)) void
take_steps (struct walk *walk, const struct batch *batch,
            struct progress *done, struct node_stack *stack)
{
  struct tables *tables = walk->tables;
  const uint32_t delta = (uint32_t)walk->delta;
  const uint8_t *next = batch->codes + done->n_codes;
  size_t node = walk->node, code = done->code;
  size_t n_returns = 0, budget = MAX_STEPS;
  ptrdiff_t top = stack->top, floor = stack->floor;
  for (;; done->n_addrs++)
    {
      bool is_last = done->n_addrs == batch->n_addrs;
      const uint8_t *end
          = batch->codes
            + (is_last ? batch->n_codes : batch->ends[done->n_addrs]);
      while (next < end)
        {
          struct stack_step *step = &tables->stack_steps[code][node];
          size_t after = step->next, pops = step->pops, rest = step->rest;
          size_t target = stack->nodes[top];
          ptrdiff_t new_top = top + step->growth;
          if (!LIKELY (after) || !LIKELY (new_top >= floor)
              || !LIKELY (budget--))
            goto out;
          stack->nodes[top + 1] = step->pushed;
          floor = MAX (floor, top + step->peak - RETURN_STACK_SIZE);
          top = new_top;
          stack->returns[n_returns].await = (uint32_t)after;
          stack->returns[n_returns].target = (uint32_t)target;
          n_returns += pops != 0;
          step->count += delta;
          node = choose (pops, target, after);
          size_t is_done = rest / NO_REST;
          code = choose (is_done, next[1], rest);
          next += is_done;
        }
      if (is_last)
        break;
      struct arrival *arrival = arrivals_slot (
          &tables->arrivals, node, batch->addrs[HISTORY_SIZE + done->n_addrs]);
      if (!LIKELY (arrival->from))
        break;
      arrival->count += walk->delta;
      node = arrival->to;
    }
out:
  walk->node = (uint32_t)node;
  done->n_codes = next - batch->codes;
  done->code = (unsigned)code;
  stack->top = top;
  stack->floor = floor;
  stack->n_returns = n_returns;
}

bool
stack_loop_run (struct walk *walk, const struct batch *batch)
{
  struct progress done = { .code = batch->codes[0] };
  struct node_stack stack;
  for (;;)
    {
      load_stack (walk, &stack);
      take_steps (walk, batch, &done, &stack);
      store_stack (walk, &stack);

      bool ok = true;
      if (done.n_addrs < batch->n_addrs
          && batch->ends[done.n_addrs] == done.n_codes)
        ok = advance_address (walk,
                              batch->addrs[HISTORY_SIZE + done.n_addrs++]);
      else if (done.n_codes == batch->n_codes)
        return true;
      else if (walk->tables->stack_steps[done.code][walk->node].next
               || !tables_fill_step (walk->tables, walk->node, done.code,
                                     true))
        {
          ok = advance_code (walk, done.code);
          done.code = batch->codes[++done.n_codes];
        }
      if (!ok)
        return false;
    }
}
