/* Move a walk through the code.  */

#include "config.h"

#include "etm2gcda/decode/fast/advance.h"

static struct graph *
graph_of (const struct walk *walk)
{
  return &walk->tables->graph;
}

/* Return the node whose indirect branch WALK awaits the target of.  */
static const struct node *
awaited_branch (const struct walk *walk)
{
  return &graph_of (walk)->nodes.items[here (walk)->branch];
}

/* In ETMv3, count the instructions of the current block that have had their
   atoms.  The caller then moves the walk.  */
static void
end_run (struct walk *walk)
{
  const struct node *node = here (walk);
  if (node->at != node->start)
    graph_cut (graph_of (walk), walk->node, node->at, walk->delta);
}

void
advance_jump (struct walk *walk, uint64_t addr)
{
  end_run (walk);
  move_to (walk, graph_block (graph_of (walk), here (walk)->place, addr));
}

void
advance_break (struct walk *walk)
{
  end_run (walk);
  move_to (walk, graph_nowhere (graph_of (walk), here (walk)->place));
}

/* Calls and returns in code that is not followed go unseen.  */
static void
lose_stack (struct walk *walk)
{
  walk->state->stack = (struct return_stack){ .is_partial = true };
  walk->lost_since_mark = true;
}

void
advance_lose (struct walk *walk, const struct mapping *mapping)
{
  end_run (walk);
  if (walk->dialect->return_stack)
    lose_stack (walk);
  move_to (walk, graph_lost (graph_of (walk), here (walk)->place, mapping));
}

/* Add the block that WALK is in to its trail, if it keeps one.  */
static inline void
leave_trail (const struct walk *walk)
{
  struct trail *trail = walk->setting->trail;
  const struct node *node = here (walk);
  if (trail && node->kind < NODE_UNMAPPED)
    trail->blocks[trail->n++ % TRAIL_LENGTH] = (struct trail_block){
      node->mapping->image, load_addr_of (node->start) - node->mapping->bias,
      load_addr_of (node->end) - node->mapping->bias
    };
}

bool
advance_fail (struct walk *walk, enum contradiction cause)
{
  const struct node *node = here (walk);
  bool has_code = node->kind < NODE_UNMAPPED || node->kind == NODE_AWAIT;
  const struct image *image = has_code ? node->mapping->image : NULL;
  if (blamed_has (&walk->setting->blamed, image))
    {
      advance_lose (walk, node->mapping);
      return true;
    }
  leave_trail (walk);
  walk->result.image = image;
  return contradict (walk, cause);
}

/* Add the arrival at the code address ADDR, which is no contradiction.  */
static struct arrival *
add_arrival (struct walk *walk, uint64_t addr)
{
  uint32_t to = node_is_block (here (walk))
                    ? walk->node
                    : graph_block (graph_of (walk), here (walk)->place, addr);
  return arrivals_add (&walk->tables->arrivals, walk->node, addr, to);
}

static bool
arrive (struct walk *walk, uint64_t addr)
{
  if (node_is_block (here (walk)) && here (walk)->at != addr)
    {
      if (!walk->dialect->no_retract
          && !advance_fail (walk, CONTRADICTION_WRONG_ADDRESS))
        return false;
      advance_jump (walk, addr);
      return true;
    }
  struct arrival *arrival
      = arrivals_slot (&walk->tables->arrivals, walk->node, addr);
  if (!arrival->from)
    arrival = add_arrival (walk, addr);
  arrival->count += walk->delta;
  move_to (walk, arrival->to);
  return true;
}

bool
advance_address (struct walk *walk, uint64_t addr)
{
  walk->result.score.returns_stated
      += here (walk)->kind == NODE_AWAIT && awaited_branch (walk)->is_return;
  return arrive (walk, addr);
}

/* The return stack lacks the target of the branch that the walk awaits.  */
static bool
miss_return (struct walk *walk)
{
  struct walk_state *state = walk->state;
  state->relied |= INHERIT_STACK & ~state->stated;
  if (!state->stack.is_partial && !walk->dialect->no_retract)
    return advance_fail (walk, CONTRADICTION_ADDRESS_DUE);
  walk->lost_since_mark = true;
  move_to (walk, graph_lost (graph_of (walk), here (walk)->place, NULL));
  return true;
}

bool
advance_implied_return (struct walk *walk)
{
  if (here (walk)->kind != NODE_AWAIT || !walk->dialect->return_stack)
    return true;
  struct return_stack *stack = &walk->state->stack;
  /* A call has pushed already, but the trace unit compared before that.  */
  unsigned n_above = awaited_branch (walk)->is_call;
  if (stack->depth <= n_above)
    return miss_return (walk);
  uint64_t addr = *return_stack_entry (stack, n_above);
  *return_stack_entry (stack, n_above) = *return_stack_entry (stack, 0);
  stack->top--;
  stack->depth--;
  walk->depth_since_mark -= walk->depth_since_mark > n_above;
  walk->result.score.returns_implied++;
  return arrive (walk, addr);
}

/* Return why no atom, or no N atom, can come at NODE.  */
static enum contradiction
why_impossible (const struct node *node)
{
  switch (node->kind)
    {
    case NODE_AWAIT:
    case NODE_NOWHERE:
      return CONTRADICTION_ADDRESS_DUE;
    case NODE_UNDEFINED:
      return CONTRADICTION_UNDEFINED;
    default:
      return CONTRADICTION_BRANCH_NOT_TAKEN;
    }
}

static bool
advance_atom (struct walk *walk, bool taken)
{
  struct graph *graph = graph_of (walk);
  if (!advance_implied_return (walk))
    return false;
  walk->node = graph_pass_open (graph, walk->node, walk->delta);
  uint32_t next;
  while (!(next = graph_next (graph, walk->node, taken)))
    if (!advance_fail (walk, why_impossible (here (walk))))
      return false;

  leave_trail (walk);
  struct node *node = &graph->nodes.items[walk->node];
  node->counts[taken] += walk->delta;
  walk->result.score.atoms_followed += node->kind < NODE_UNMAPPED;
  walk->result.score.atoms_unmapped += node->kind >= NODE_UNMAPPED;
  if (walk->dialect->return_stack && node->kind == NODE_UNMAPPED)
    lose_stack (walk);
  else if (walk->dialect->return_stack && node->is_call && taken)
    {
      return_stack_push (&walk->state->stack, node->end);
      walk->depth_since_mark++;
    }
  walk->node = next;
  return true;
}

bool
advance_atoms (struct walk *walk, struct atoms atoms)
{
  for (; atoms.count; atoms.count--, atoms.bits >>= 1)
    if (!advance_atom (walk, atoms.bits & 1))
      return false;
  move_to (walk, walk->node);
  return true;
}

bool
advance_code (struct walk *walk, unsigned code)
{
  return advance_atoms (walk,
                        atoms_of_code (walk->dialect->atom_format, code));
}

bool
advance_until (struct walk *walk, uint64_t stop, enum contradiction cause)
{
  return !node_is_block (here (walk))
         || graph_cut (graph_of (walk), walk->node, stop, walk->delta)
         || walk->dialect->no_retract || cause == CONTRADICTION_NONE
         || advance_fail (walk, cause);
}

void
advance_clear_stack (struct walk *walk)
{
  walk->state->stack.depth = 0;
  walk->state->stack.is_partial = false;
  walk->state->stated |= INHERIT_STACK;
}

void
advance_mark_stack (struct walk *walk)
{
  walk->has_mark = true;
  walk->lost_since_mark = here (walk)->kind == NODE_LOST;
  /* A call is not over until its target is known.  */
  walk->depth_since_mark
      = here (walk)->kind == NODE_AWAIT && awaited_branch (walk)->is_call;
}

void
advance_trim_stack (struct walk *walk)
{
  struct walk_state *state = walk->state;
  if (!walk->has_mark)
    return;
  state->stack.depth = MIN (state->stack.depth, walk->depth_since_mark);
  state->stack.is_partial &= walk->lost_since_mark;
  state->stated |= INHERIT_STACK;
}
