/* Take the packets of one segment of ETMv4 or ETE in turn, from its sync
   sequence to the end of its tail.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/context.h"
#include "etm2gcda/decode/fast/etm4/flow.h"
#include "etm2gcda/decode/fast/etm4/packet.h"
#include "etm2gcda/decode/fast/etm4/survey.h"

static void
take_context (struct walk *walk, const struct etm4_packet *packet)
{
  context_set_mode (walk->state, packet->context & CONTEXT_LEVEL,
                    packet->context & CONTEXT_NON_SECURE,
                    packet->context & CONTEXT_64_BIT);
  if (packet->context & CONTEXT_HAS_VMID)
    context_set_vmid (walk->state, packet->vmid);
  if (packet->context & CONTEXT_HAS_ID)
    context_set_id (walk->state, packet->context_id);
  context_move (walk);
}

/* Return the code address of PACKET, and enter it in STATE's history.  */
static uint64_t
expand_address (struct walk_state *state, const struct etm4_packet *packet)
{
  uint64_t addr
      = (state->history[packet->base] & ~packet->mask) | packet->value;
  if (packet->mask == UINT32_MAX && addr >> 32)
    {
      state->relied |= INHERIT_MODE & ~state->stated;
      addr = state->is_64_bit ? addr : packet->value;
    }
  context_add_address (state, addr);
  return addr;
}

/* Return whether the packets from BYTES on show that nothing is being traced.
   While a filter holds trace off, cores still send sync sequences, with the
   address that they have reached unseen.  */
static bool
is_idle (const struct walk *walk, const uint8_t *bytes)
{
  struct etm4_packet packet = { .type = PACKET_TIMESTAMP };
  while (packet.type == PACKET_TIMESTAMP || packet.type == PACKET_OTHER)
    {
      bytes += packet.size;
      if (bytes >= walk->segment.data_end)
        return true;
      etm4_packet_parse (&packet, bytes, walk->dialect);
    }
  return packet.type == PACKET_ZEROS || packet.type == PACKET_RESTART
         || packet.type == PACKET_DISCARD;
}

/* Follow the address ADDR, whose packet ends at AFTER.  */
static bool
take_address (struct walk *walk, uint64_t addr, const uint8_t *after)
{
  struct walk_state *state = walk->state;
  if (state->in_exception)
    {
      state->in_exception = false;
      return state->phase < WALK_BODY || etm4_flow_is_cancelled (walk, after)
             || etm4_flow_exception (walk, addr);
    }
  switch (state->phase)
    {
    case WALK_SEEK_ADDRESS:
      context_enter (walk, addr);
      return true;
    case WALK_TAIL_ADDRESS:
      if (node_is_block (here (walk)) && is_idle (walk, after))
        return stop (walk);
      return advance_address (walk, addr) && stop (walk);
    default:
      return advance_address (walk, addr);
    }
}

static void
take_trace_info (struct walk *walk)
{
  struct walk_state *state = walk->state;
  memset (state->history, 0, sizeof state->history);
  state->timestamp_is_whole = true;
  if (state->phase == WALK_TAIL_INFO)
    advance_mark_stack (walk);
  if (state->phase == WALK_SEEK || state->phase == WALK_TAIL_INFO)
    state->phase++;
}

static void
take_restart (struct walk *walk, const struct etm4_packet *packet)
{
  if (packet->mask)
    expand_address (walk->state, packet);
  else
    advance_clear_stack (walk);
  if (walk->state->phase >= WALK_BODY)
    advance_break (walk);
}

/* Trace was lost, and with it perhaps a change of context.  */
static bool
take_loss (struct walk *walk, const struct etm4_packet *packet)
{
  /* In a tail, the next segment sees this packet too.  */
  walk->result.overflowed
      = packet->type == PACKET_OVERFLOW && walk->state->phase <= WALK_BODY;
  walk->state->has_context = false;
  walk->state->stated |= INHERIT_MODE;
  return walk->state->phase == WALK_SEEK || stop (walk);
}

static void
take_exception (struct walk *walk, const struct etm4_packet *packet,
                const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  state->in_exception = true;
  state->exception_is_reset = packet->is_reset;
  /* An exception return never goes by the return stack.  */
  state->exception_at_target
      = packet->at_target
        || (bytes == walk->after_return && state->phase >= WALK_BODY
            && here (walk)->kind == NODE_AWAIT && walk->dialect->return_stack);
}

static void
take_exception_return (struct walk *walk, const uint8_t *after)
{
  walk->after_return = after;
  /* On M-profile the branch may have been shown going to EXC_RETURN.  */
  if (walk->state->phase >= WALK_BODY && here (walk)->kind == NODE_UNMAPPED
      && walk->dialect->is_m_profile)
    advance_break (walk);
}

/* Follow a packet that revises an element, and that no look ahead has met.  */
static bool
take_revision (struct walk *walk, const struct etm4_packet *packet,
               const uint8_t *after)
{
  struct atoms atoms = packet->atoms;
  if (walk->state->phase < WALK_BODY)
    return true;
  if (atoms.count == 0)
    return contradict (walk, CONTRADICTION_SPECULATION);
  atoms.bits ^= UINT64_C (1) << (atoms.count - 1);
  return etm4_flow_atoms (walk, atoms, after);
}

/* Follow PACKET, which starts at BYTES.  Return whether to go on.  */
static bool
follow (struct walk *walk, const struct etm4_packet *packet,
        const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  const uint8_t *after = bytes + packet->size;
  bool counting = state->phase >= WALK_BODY;
  if (state->phase == WALK_SEEK && packet->type != PACKET_TRACE_INFO
      && packet->type != PACKET_OVERFLOW)
    return true;
  /* What came between an element and its revision was on the wrong path.  */
  if (bytes < walk->revised_until && packet->type != PACKET_TIMESTAMP)
    {
      if (packet->type == PACKET_ADDRESS)
        expand_address (state, packet);
      return true;
    }
  if (packet->has_context)
    take_context (walk, packet);
  if (state->in_exception && packet->type != PACKET_ADDRESS
      && packet->type != PACKET_OTHER && packet->type != PACKET_OVERFLOW)
    return contradict (walk, CONTRADICTION_EXCEPTION_WITHOUT_ADDRESS);

  switch (packet->type)
    {
    case PACKET_ATOMS:
      return !counting || etm4_flow_atoms (walk, packet->atoms, after);
    case PACKET_ADDRESS:
      return take_address (walk, expand_address (state, packet), after);
    case PACKET_SOURCE_ADDRESS:
      expand_address (state, packet);
      return !counting || etm4_flow_source_address (walk, state->history[0]);
    case PACKET_EXCEPTION:
      take_exception (walk, packet, bytes);
      return true;
    case PACKET_EXCEPTION_RETURN:
      take_exception_return (walk, after);
      return true;
    case PACKET_RESTART:
      take_restart (walk, packet);
      return true;
    case PACKET_TRACE_INFO:
      take_trace_info (walk);
      return true;
    case PACKET_TIMESTAMP:
      walk->has_asides = true;
      context_take_timestamp (walk, packet->value, packet->mask);
      return true;
    case PACKET_OVERFLOW:
    case PACKET_DISCARD:
      return take_loss (walk, packet);
    case PACKET_CANCEL:
    case PACKET_MISPREDICT:
      return take_revision (walk, packet, after);
    case PACKET_SPECULATION:
      return contradict (walk, CONTRADICTION_SPECULATION);
    case PACKET_IMPOSSIBLE:
      return contradict (walk, CONTRADICTION_IMPOSSIBLE_PACKET);
    default:
      walk->has_asides |= packet->type == PACKET_OTHER && !packet->has_context;
      return true;
    }
}

/* Parse the packet at BYTES into *PACKET, and return the byte after it.  A
   sync sequence is one packet.  Return NULL if it is a broken one.  */
static const uint8_t *
read_packet (struct etm4_packet *packet, const uint8_t *bytes,
             const uint8_t *data_end, const struct dialect *dialect)
{
  etm4_packet_parse (packet, bytes, dialect);
  return packet->type == PACKET_ZEROS
             ? walk_skip_zeros (bytes, data_end, LONG_SYNC_ZEROS)
             : bytes + packet->size;
}

static const uint8_t *
take_packet (struct walk *walk, const uint8_t *bytes)
{
  const struct segment *segment = &walk->segment;
  struct etm4_packet packet;
  const uint8_t *next
      = read_packet (&packet, bytes, segment->data_end, walk->dialect);
  bool crosses = next && segment->at_sync && bytes <= segment->end
                 && next > segment->end;
  if (!next)
    contradict (walk, CONTRADICTION_BROKEN_SYNC);
  else if (next > segment->data_end
           || (crosses && walk->state->phase != WALK_BODY
               && packet.type == PACKET_ZEROS))
    stop (walk);
  else if (crosses && packet.type != PACKET_ZEROS)
    contradict (walk, CONTRADICTION_CUT_PACKET);
  else if (crosses)
    {
      walk->state->phase = WALK_TAIL_INFO;
      return next;
    }
  else
    return follow (walk, &packet, bytes) ? next
                                         : walk_stopped_by (walk, bytes, next);
  return bytes;
}

static bool
can_batch (const struct walk *walk)
{
  return walk->state->phase == WALK_BODY && !walk->state->in_exception;
}

static bool
tail_ends (const struct dialect *dialect, const uint8_t *sync,
           const uint8_t *data_end)
{
  bool has_info = false, in_exception = false;
  for (const uint8_t *bytes = sync; bytes && data_end - bytes >= PACKET_MAX;)
    {
      struct etm4_packet packet;
      bytes = read_packet (&packet, bytes, data_end, dialect);
      if (packet.type == PACKET_IMPOSSIBLE || packet.type == PACKET_OVERFLOW
          || (packet.type == PACKET_ADDRESS && has_info && !in_exception))
        return true;
      has_info |= packet.type == PACKET_TRACE_INFO;
      if (packet.type == PACKET_ADDRESS || packet.type == PACKET_EXCEPTION)
        in_exception = packet.type == PACKET_EXCEPTION;
    }
  return false;
}

const struct protocol etm4_protocol = { .sync_zeros = LONG_SYNC_ZEROS,
                                        .take_packet = take_packet,
                                        .can_batch = can_batch,
                                        .survey = etm4_survey,
                                        .read_addresses = etm4_read_addresses,
                                        .address_at = etm4_address_at,
                                        .tail_ends = tail_ends };
