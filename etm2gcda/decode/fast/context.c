/* What the trace says of the core's state.  */

#include "config.h"

#include "etm2gcda/decode/fast/context.h"

#include "etm2gcda/decode/fast/advance.h"

/* Return the index of the current context's place.  */
static uint32_t
current_place (struct walk *walk)
{
  struct walk_state *state = walk->state;
  const struct walk_setting *setting = walk->setting;
  struct place place = { .blamed = setting->blamed,
                         .patching = setting->patching,
                         .is_64_bit = state->is_64_bit,
                         .atom_format = walk->dialect->atom_format,
                         .block_rules = walk->dialect->block_rules,
                         .no_retract = walk->dialect->no_retract };
  walk->valid_until = UINT64_MAX;
  if (state->has_context)
    place.space = memory_view_select (setting->view, &state->context,
                                      state->timestamp, &walk->valid_until);

  unsigned used = INHERIT_MODE;
  if (setting->view->select)
    used |= INHERIT_CONTEXT_ID | INHERIT_VMID | INHERIT_TIMESTAMP;
  state->relied |= used & ~state->stated;
  if (!(state->stated & INHERIT_TIMESTAMP))
    state->relied_until = MIN (state->relied_until, walk->valid_until);
  return graph_place (&walk->tables->graph, &place);
}

void
context_enter (struct walk *walk, uint64_t addr)
{
  walk->state->phase = WALK_BODY;
  move_to (walk,
           graph_block (&walk->tables->graph, current_place (walk), addr));
}

void
context_move (struct walk *walk)
{
  if (walk->state->phase < WALK_BODY)
    return;
  struct graph *graph = &walk->tables->graph;
  uint32_t index = current_place (walk);
  if (index == here (walk)->place)
    return;
  struct place place = graph->places.items[index];
  if (here (walk)->at != here (walk)->start)
    advance_jump (walk, here (walk)->at);
  struct spot spot = graph_spot (graph, walk->node);
  spot.place = place;
  move_to (walk, graph_find (graph, &spot));
}

void
context_set_mode (struct walk_state *state, unsigned exception_level,
                  bool non_secure, bool is_64_bit)
{
  state->has_context = true;
  state->is_64_bit = is_64_bit;
  state->context.exception_level = exception_level;
  state->context.non_secure = non_secure;
  state->stated |= INHERIT_MODE;
}

void
context_set_id (struct walk_state *state, uint32_t context_id)
{
  state->context.context_id = context_id;
  state->context.has_context_id = true;
  state->stated |= INHERIT_CONTEXT_ID;
}

void
context_set_vmid (struct walk_state *state, uint32_t vmid)
{
  state->context.vmid = vmid;
  state->context.has_vmid = true;
  state->stated |= INHERIT_VMID;
}

void
context_take_timestamp (struct walk *walk, uint64_t value, uint64_t mask)
{
  struct walk_state *state = walk->state;
  /* Only a view that chooses among spaces has a use for the time.  */
  if (!walk->setting->view->select)
    return;
  uint64_t before = state->timestamp;
  bool was_inherited = !(state->stated & INHERIT_TIMESTAMP);
  if (state->timestamp_is_whole)
    mask = UINT64_MAX;
  if (was_inherited && mask != UINT64_MAX)
    {
      /* Any error in the inherited bits matters.  */
      state->relied |= INHERIT_TIMESTAMP;
      state->relied_until = MIN (state->relied_until, before + 1);
    }
  state->timestamp = (before & ~mask) | value;
  state->timestamp_is_whole = false;
  state->stated |= INHERIT_TIMESTAMP;
  if (was_inherited || state->timestamp < before
      || state->timestamp >= walk->valid_until)
    context_move (walk);
}

uint64_t
context_timestamp_limit (const struct walk *walk)
{
  const struct walk_state *state = walk->state;
  if (state->timestamp_is_whole || !(state->stated & INHERIT_TIMESTAMP))
    return 0;
  return state->phase < WALK_BODY ? UINT64_MAX : walk->valid_until;
}
