/* Move a walk through the code.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/advance.h"

static inline bool
arrive (struct walk *walk, uint64_t addr)
{
  struct arrival *arrival
      = tables_arrival_slot (walk->tables, walk->node, addr);
  if (LIKELY (arrival->from))
    {
      arrival->count += walk->delta;
      walk->node = arrival->to;
      return true;
    }
  arrival = tables_add_arrival (walk->tables, walk->node, addr);
  if (!arrival)
    return contradict (
        walk, "the trace gave an address that the code had not reached");
  arrival->count += walk->delta;
  move_to (walk, arrival->to);
  return true;
}

/* The return stack lacks the target of the branch that the walk awaits.  */
static bool
miss_return (struct walk *walk)
{
  struct walk_state *state = walk->state;
  state->relied |= INHERIT_STACK & ~state->stated;
  if (!state->stack.is_partial && !here (walk)->place.no_retract)
    return contradict (walk, "atoms came where an address was due");
  walk->lost_since_mark = true;
  move_to (walk, graph_lost (&walk->tables->graph, here (walk)->place, NULL));
  return true;
}

/* No address has followed an indirect branch, so it went to the address on
   top of the return stack.  */
static inline bool
pop_return (struct walk *walk)
{
  struct return_stack *stack = &walk->state->stack;
  /* A call has pushed already, but the trace unit compared before that.  */
  unsigned above = walk->tables->graph.nodes.items[here (walk)->addr].is_call;
  if (stack->depth <= above)
    return miss_return (walk);
  uint64_t *slot = &stack->addrs[(stack->top - above) % RETURN_STACK_SIZE];
  uint64_t addr = *slot;
  *slot = stack->addrs[stack->top-- % RETURN_STACK_SIZE];
  stack->depth--;
  walk->depth_since_mark -= walk->depth_since_mark > above;
  walk->result.stack_evidence++;
  return arrive (walk, addr);
}

bool
flow_address (struct walk *walk, uint64_t addr)
{
  const struct return_stack *stack = &walk->state->stack;
  if (stack->depth && here (walk)->kind == NODE_AWAIT
      && addr == stack->addrs[stack->top % RETURN_STACK_SIZE])
    walk->result.stack_evidence--;
  return arrive (walk, addr);
}

bool
flow_atoms (struct walk *walk, unsigned header)
{
  struct tables *tables = walk->tables;
  struct return_stack *stack = &walk->state->stack;
  while (header)
    {
      struct step *step = &tables->rows[header - HEADER_ATOMS][walk->node];
      bool is_new = step->next == 0;
      const char *cause
          = is_new ? tables_fill_step (tables, walk->node, header) : NULL;
      if (cause)
        return contradict (walk, cause);

      struct detour detour = { .next = (uint32_t)step->next };
      if (step->next < 0)
        detour = tables->detours.items[~step->next];
      step->count += (uint32_t)walk->delta;
      walk->node = detour.next;
      header = detour.rest;
      if (is_new)
        move_to (walk, walk->node);

      walk->depth_since_mark += detour.action == STACK_PUSH;
      walk->lost_since_mark |= detour.action == STACK_LOSE;
      if (detour.action == STACK_PUSH)
        return_stack_push (stack, detour.return_addr);
      else if (detour.action >= STACK_POP && !pop_return (walk))
        return false;
      else if (detour.action == STACK_LOSE)
        *stack = (struct return_stack){ .is_partial = true };
    }
  return true;
}

bool
flow_exception (struct walk *walk, uint64_t addr)
{
  enum
  {
    /* M-profile gives an address from here up where it has none to return
       to: for tail chaining, and in lockup.  */
    M_SPECIAL_PAGE = 0xeffffffeU >> 4
  };
  const struct dialect *dialect = &walk->setting->dialect;
  bool is_real = !dialect->is_m_profile || addr >> 4 < M_SPECIAL_PAGE;
  struct graph *graph = &walk->tables->graph;
  bool is_reset = walk->state->exception_is_reset;
  bool awaits = here (walk)->kind == NODE_AWAIT && !is_reset;
  bool at_target = walk->state->exception_at_target && !is_reset;
  bool ok = true;
  if (is_real && awaits && dialect->return_stack && !at_target)
    ok = pop_return (walk);
  else if (awaits && dialect->no_retract && !at_target)
    /* OpenCSD goes on from the instruction after the branch.  */
    move_to (walk, graph_block (graph, here (walk)->place,
                                graph->nodes.items[here (walk)->addr].end));
  else if (is_real && (awaits || at_target))
    ok = arrive (walk, addr);
  if (!ok)
    return false;

  /* The address of a reset may be anything, so it need not fit.  */
  if (is_real && node_is_block (here (walk))
      && !graph_cut (graph, walk->node, addr, walk->delta)
      && !dialect->no_retract && !is_reset)
    return contradict (walk, "an exception came at an address that the code "
                             "had not reached");
  move_nowhere (walk);
  return true;
}

bool
flow_source_address (struct walk *walk, uint64_t addr)
{
  struct graph *graph = &walk->tables->graph;
  if (here (walk)->kind == NODE_AWAIT && walk->setting->dialect.return_stack
      && !pop_return (walk))
    return false;
  for (;;)
    {
      uint32_t node = graph_pass_open (graph, walk->node, 0);
      const struct node *block = &graph->nodes.items[node];
      if (block->kind >= NODE_UNMAPPED)
        {
          move_to (walk, graph_block (graph, block->place, addr));
          return flow_atoms (walk, HEADER_ONE_E);
        }
      /* Arm's models send IS1 source addresses for A32 code too.  */
      uint64_t last = (block->end - block->last_size) | 1;
      bool is_taken = last == (addr | 1);
      if (last > (addr | 1))
        return contradict (walk, "a source address is not that of a branch");
      if (!flow_atoms (walk, is_taken ? HEADER_ONE_E : HEADER_ONE_N))
        return false;
      if (is_taken)
        return true;
    }
}

void
flow_mark_stack (struct walk *walk)
{
  const struct node *node = here (walk);
  walk->has_mark = true;
  walk->lost_since_mark = node->kind == NODE_LOST;
  /* A call is not over until its target is known.  */
  walk->depth_since_mark
      = node->kind == NODE_AWAIT
        && walk->tables->graph.nodes.items[node->addr].is_call;
}

void
flow_trim_stack (struct walk *walk)
{
  struct walk_state *state = walk->state;
  if (!walk->has_mark)
    return;
  state->stack.depth = MIN (state->stack.depth, walk->depth_since_mark);
  state->stack.is_partial &= walk->lost_since_mark;
  state->stated |= INHERIT_STACK;
}
