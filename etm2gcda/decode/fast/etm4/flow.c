/* What the packets that only ETMv4 and ETE have do to a walk.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/flow.h"

#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/etm4/packet.h"

bool
etm4_flow_exception (struct walk *walk, uint64_t addr)
{
  enum
  {
    /* M-profile gives an address from here up where it has none to return
       to: for tail chaining, and in lockup.  */
    M_SPECIAL_PAGE = 0xeffffffeU >> 4
  };
  const struct dialect *dialect = walk->dialect;
  bool is_real = !dialect->is_m_profile || addr >> 4 < M_SPECIAL_PAGE;
  bool is_reset = walk->state->exception_is_reset;
  bool awaits = here (walk)->kind == NODE_AWAIT && !is_reset;
  bool at_target = walk->state->exception_at_target && !is_reset;
  bool ok = true;
  if (is_real && awaits && dialect->return_stack && !at_target)
    ok = advance_implied_return (walk);
  else if (awaits && dialect->no_retract && !at_target)
    /* OpenCSD goes on from the instruction after the branch.  */
    advance_jump (walk,
                  walk->tables->graph.nodes.items[here (walk)->branch].end);
  else if (is_real && (awaits || at_target))
    ok = advance_address (walk, addr);

  /* The address of a reset may be anything, so it need not fit.  */
  if (ok && is_real)
    ok = advance_until (walk, addr,
                        is_reset ? CONTRADICTION_NONE
                                 : CONTRADICTION_WRONG_EXCEPTION_ADDRESS);
  if (ok)
    advance_break (walk);
  return ok;
}

bool
etm4_flow_source_address (struct walk *walk, uint64_t addr)
{
  const struct atoms taken = { 1, 1 }, not_taken = { 0, 1 };
  struct graph *graph = &walk->tables->graph;
  if (!advance_implied_return (walk))
    return false;
  for (;;)
    {
      uint32_t node = graph_pass_open (graph, walk->node, 0);
      const struct node *block = &graph->nodes.items[node];
      if (block->kind >= NODE_UNMAPPED)
        {
          advance_jump (walk, addr);
          return advance_atoms (walk, taken);
        }
      /* Arm's models send IS1 source addresses for A32 code too.  */
      uint64_t last = (block->end - block->last_size) | 1;
      if (last == (addr | 1))
        return advance_atoms (walk, taken);
      if (last > (addr | 1))
        return advance_fail (walk, CONTRADICTION_WRONG_SOURCE_ADDRESS);
      if (!advance_atoms (walk, not_taken))
        return false;
      if (here (walk)->kind == NODE_LOST)
        return true;
    }
}

/* What becomes of the newest element.  */
struct revision
{
  bool is_cancelled, is_mispredicted;
};

/* Return what the packets from BYTES on do to the element before them.  Note
   in WALK where the last that revises it ends.  */
static struct revision
find_revision (struct walk *walk, const uint8_t *bytes)
{
  struct revision revision = { false, false };
  const uint8_t *end = bytes + REVISION_REACH;
  struct etm4_packet packet;
  for (; walk->dialect->revises_atoms && !revision.is_cancelled && bytes < end
         && bytes < walk->segment.data_end;
       bytes += packet.size)
    {
      etm4_packet_parse (&packet, bytes, walk->dialect);
      if (packet.type == PACKET_CANCEL)
        revision.is_cancelled = true;
      else if (packet.type == PACKET_MISPREDICT && packet.atoms.count == 0)
        revision.is_mispredicted ^= true;
      else if (packet.type == PACKET_ADDRESS || packet.type == PACKET_OTHER
               || packet.type == PACKET_TIMESTAMP
               || packet.type == PACKET_EXCEPTION_RETURN)
        continue;
      else
        break;
      walk->revised_until = bytes + packet.size;
      walk->plain_until = MAX (walk->plain_until, walk->revised_until);
    }
  return revision;
}

bool
etm4_flow_atoms (struct walk *walk, struct atoms atoms, const uint8_t *after)
{
  struct revision revision = find_revision (walk, after);
  atoms.bits ^= (uint64_t)revision.is_mispredicted << (atoms.count - 1);
  atoms.count -= revision.is_cancelled;
  return advance_atoms (walk, atoms);
}

bool
etm4_flow_is_cancelled (struct walk *walk, const uint8_t *after)
{
  return find_revision (walk, after).is_cancelled;
}
