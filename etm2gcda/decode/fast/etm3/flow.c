/* What the packets of ETMv3 and PTM do to a walk that is counting.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm3/flow.h"

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/context.h"

uint32_t
etm3_flow_take_address (struct walk_state *state, struct etm3_address address)
{
  if (address.isa != ETM3_SAME_ISA)
    state->is_jazelle = address.isa == ETM3_JAZELLE;
  if (!state->is_jazelle)
    context_add_address (state,
                         etm3_expand_address (address, state->history[0]));
  return state->history[0];
}

void
etm3_flow_context (struct walk *walk, const struct etm3_packet *packet)
{
  enum
  {
    HYP_LEVEL = 2
  };
  if (packet->has_mode)
    context_set_mode (walk->state, packet->is_hyp ? HYP_LEVEL : 0,
                      packet->non_secure, false);
  if (packet->has_context_id)
    context_set_id (walk->state, packet->context_id);
  if (packet->has_vmid)
    context_set_vmid (walk->state, packet->vmid);
  if (packet->has_mode || packet->has_context_id || packet->has_vmid)
    context_move (walk);
}

/* Parse into *PACKET the first packet from BYTES on that bears on the flow,
   and set *RETURNS if an exception return comes before it.  Return false if it
   is too far away to bear on the atoms before BYTES.  */
static bool
peek (const struct walk *walk, const uint8_t *bytes,
      struct etm3_packet *packet, bool *returns)
{
  const uint8_t *data_end = walk->segment.data_end;
  const uint8_t *end = MIN (bytes + REVISION_REACH, data_end);
  while (bytes && bytes < end)
    {
      etm3_packet_parse (packet, bytes, walk->dialect);
      *returns |= packet->type == ETM3_EXCEPTION_RETURN;
      if (packet->type == ETM3_ZEROS)
        bytes = walk_skip_zeros (bytes, data_end, SHORT_SYNC_ZEROS);
      else if (packet->type >= ETM3_CONTEXT && packet->type <= ETM3_OTHER)
        bytes += packet->size;
      else
        return bytes + packet->size <= data_end;
    }
  return false;
}

bool
etm3_flow_atoms (struct walk *walk, struct atoms atoms, const uint8_t *after)
{
  struct etm3_packet next;
  bool returns = false, at_vector = walk->state->at_vector;
  walk->state->at_vector = false;
  if (!walk->dialect->revises_atoms || !peek (walk, after, &next, &returns)
      || next.type != ETM3_BRANCH)
    return advance_atoms (walk, atoms);

  /* On M-profile, what is cancelled after a return is only the return.  An
   * atom that a debug halt cancels stays counted if it shares its packet, as
   * OpenCSD has it in the AM243x capture; doc/internals/decoding.md states
   * this limit.  */
  if (next.cancels && !(next.is_halt && atoms.count > 1)
      && !(returns && walk->dialect->is_m_profile))
    atoms.count--;
  /* Start-up code often copies a new vector table over the image's, so believe
     the trace about where a vector leads (am243x in captures.sh).  */
  else if (at_vector && atoms.count == 1 && !next.exception
           && here (walk)->kind == NODE_DIRECT)
    walk->node = graph_as_indirect (&walk->tables->graph, walk->node);
  return advance_atoms (walk, atoms);
}

/* Control has gone to ADDR, or into bytecode, by a branch.  */
static bool
arrive (struct walk *walk, uint32_t addr)
{
  if (!walk->state->is_jazelle)
    return advance_address (walk, addr);
  advance_lose (walk, NULL);
  return true;
}

bool
etm3_flow_branch (struct walk *walk, const struct etm3_packet *packet)
{
  struct walk_state *state = walk->state;
  bool is_ptm = walk->dialect->protocol == PROTOCOL_PTM;
  uint32_t addr = etm3_flow_take_address (state, packet->address);
  if (packet->exception)
    {
      if (!advance_implied_return (walk))
        return false;
      advance_break (walk);
      state->at_vector = !is_ptm && !walk->dialect->is_m_profile;
    }
  else if (is_ptm && !advance_atoms (walk, (struct atoms){ 1, 1 }))
    return false;

  etm3_flow_context (walk, packet);
  /* A core that halts goes nowhere, whatever address the packet has.  */
  if (packet->is_halt)
    state->phase = WALK_HALTED;
  return packet->is_halt || arrive (walk, addr);
}

bool
etm3_flow_waypoint (struct walk *walk, const struct etm3_packet *packet)
{
  uint32_t last = etm3_flow_take_address (walk->state, packet->address);
  if (!advance_implied_return (walk))
    return false;
  const struct node *block = here (walk);
  if (block->kind >= NODE_UNMAPPED)
    return true;
  last = load_addr_of (last) | (block->start & 1);
  if (block->kind != NODE_OPEN && last == block->end - block->last_size)
    return advance_atoms (walk, (struct atoms){ 1, 1 });

  const struct mapping *mapping;
  struct code_window code = place_code (
      &walk->tables->graph.places.items[block->place], last, &mapping);
  struct insn insn = { .size = 2 };
  if (code.bytes)
    insn_decode (&insn, code.isa, code.addr, code.bytes, code.size);
  uint64_t next = (uint64_t)last + insn.size;
  if (!advance_until (walk, next, CONTRADICTION_BRANCH_WITHOUT_ATOM))
    return false;
  if (node_is_block (here (walk)))
    advance_jump (walk, next);
  return true;
}
