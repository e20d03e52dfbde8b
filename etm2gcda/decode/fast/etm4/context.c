/* What the trace says of the core's state.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/context.h"

struct place
context_place (struct walk *walk)
{
  struct walk_state *state = walk->state;
  const struct walk_setting *setting = walk->setting;
  struct place place
      = { NULL, state->is_64_bit, setting->dialect.wait_has_atom,
          setting->dialect.return_stack, setting->dialect.no_retract };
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
  return place;
}

void
context_move (struct walk *walk)
{
  if (walk->state->phase < WALK_BODY)
    return;
  struct spot spot = graph_spot (&walk->tables->graph, walk->node);
  spot.place = context_place (walk);
  move_to (walk, graph_find (&walk->tables->graph, spot));
}

void
context_take (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  struct trace_context *context = &state->context;
  state->has_context = true;
  state->is_64_bit = packet->context & CONTEXT_64_BIT;
  context->exception_level = packet->context & CONTEXT_LEVEL;
  context->non_secure = packet->context & CONTEXT_NON_SECURE;
  state->stated |= INHERIT_MODE;
  if (packet->context & CONTEXT_HAS_VMID)
    {
      context->vmid = packet->vmid;
      context->has_vmid = true;
      state->stated |= INHERIT_VMID;
    }
  if (packet->context & CONTEXT_HAS_ID)
    {
      context->context_id = packet->context_id;
      context->has_context_id = true;
      state->stated |= INHERIT_CONTEXT_ID;
    }
  context_move (walk);
}

void
context_take_timestamp (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  uint64_t before = state->timestamp;
  bool was_inherited = !(state->stated & INHERIT_TIMESTAMP);
  state->timestamp = (state->timestamp_is_whole ? 0 : before & ~packet->mask)
                     | packet->value;
  state->timestamp_is_whole = false;
  state->stated |= INHERIT_TIMESTAMP;
  if (was_inherited || state->timestamp < before
      || state->timestamp >= walk->valid_until)
    context_move (walk);
}

uint64_t
context_expand_address (struct walk_state *state, const struct packet *packet)
{
  uint64_t addr
      = (state->history[packet->base] & ~packet->mask) | packet->value;
  if (packet->mask == UINT32_MAX && addr >> 32)
    {
      state->relied |= INHERIT_MODE & ~state->stated;
      addr = state->is_64_bit ? addr : packet->value;
    }
  history_add (state->history, addr);
  return addr;
}
