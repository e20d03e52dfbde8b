/* Take the packets of one segment in turn, from its sync sequence to the end
   of its tail.  */

#include "config.h"

#include "etm2gcda/decode/fast/etm4/walk.h"

#include <string.h>

#include "etm2gcda/decode/fast/etm4/advance.h"
#include "etm2gcda/decode/fast/etm4/context.h"
#include "etm2gcda/decode/fast/etm4/path-cache.h"

/* Return whether the packets from BYTES on show that nothing is being traced.
   While a filter holds trace off, cores still send sync sequences, with the
   address that they have reached unseen.  */
static bool
is_idle (const struct walk *walk, const uint8_t *bytes)
{
  struct packet packet = { .type = PACKET_TIMESTAMP };
  while (packet.type == PACKET_TIMESTAMP || packet.type == PACKET_OTHER)
    {
      bytes += packet.size;
      if (bytes >= walk->data_end)
        return true;
      packet_parse (&packet, bytes, &walk->setting->dialect);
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
      return state->phase < WALK_BODY || flow_exception (walk, addr);
    }
  switch (state->phase)
    {
    case WALK_SEEK_ADDRESS:
      state->phase = WALK_BODY;
      move_to (walk,
               graph_block (&walk->tables->graph, context_place (walk), addr));
      return true;
    case WALK_TAIL_ADDRESS:
      if (node_is_block (here (walk)) && is_idle (walk, after))
        return stop (walk);
      return flow_address (walk, addr) && stop (walk);
    default:
      return flow_address (walk, addr);
    }
}

static void
take_trace_info (struct walk *walk)
{
  struct walk_state *state = walk->state;
  memset (state->history, 0, sizeof state->history);
  state->timestamp_is_whole = true;
  if (state->phase == WALK_TAIL_INFO)
    flow_mark_stack (walk);
  if (state->phase == WALK_SEEK_INFO || state->phase == WALK_TAIL_INFO)
    state->phase++;
}

static void
take_restart (struct walk *walk, const struct packet *packet)
{
  struct walk_state *state = walk->state;
  if (packet->mask)
    context_expand_address (state, packet);
  else
    {
      state->stack = (struct return_stack){ 0 };
      state->stated |= INHERIT_STACK;
    }
  if (state->phase >= WALK_BODY)
    move_nowhere (walk);
}

/* Trace was lost, and with it perhaps a change of context.  */
static bool
take_loss (struct walk *walk, const struct packet *packet)
{
  /* In a tail, the next segment sees this packet too.  */
  walk->result.overflowed
      = packet->type == PACKET_OVERFLOW && walk->state->phase <= WALK_BODY;
  walk->state->has_context = false;
  walk->state->stated |= INHERIT_MODE;
  return walk->state->phase == WALK_SEEK_INFO || stop (walk);
}

/* Follow PACKET, which starts at BYTES.  Return whether to go on.  */
static bool
take_packet (struct walk *walk, const struct packet *packet,
             const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  bool counting = state->phase >= WALK_BODY;
  if (state->phase == WALK_SEEK_INFO && packet->type != PACKET_TRACE_INFO
      && packet->type != PACKET_OVERFLOW)
    return true;
  if (packet->has_context)
    context_take (walk, packet);
  if (state->in_exception && packet->type != PACKET_ADDRESS
      && packet->type != PACKET_OTHER && packet->type != PACKET_OVERFLOW)
    return contradict (walk, "an exception packet lacks its address");

  switch (packet->type)
    {
    case PACKET_ATOMS:
      return !counting || flow_atoms (walk, *bytes);
    case PACKET_ADDRESS:
      return take_address (walk, context_expand_address (state, packet),
                           bytes + packet->size);
    case PACKET_SOURCE_ADDRESS:
      context_expand_address (state, packet);
      return !counting || flow_source_address (walk, state->history[0]);
    case PACKET_EXCEPTION:
      state->in_exception = true;
      state->exception_is_reset = packet->is_reset;
      /* An exception return never goes by the return stack.  */
      state->exception_at_target = packet->at_target
                                   || (bytes == walk->after_return && counting
                                       && here (walk)->kind == NODE_AWAIT
                                       && walk->setting->dialect.return_stack);
      return true;
    case PACKET_EXCEPTION_RETURN:
      walk->after_return = bytes + packet->size;
      /* On M-profile the branch may have been shown going to EXC_RETURN.  */
      if (counting && here (walk)->kind == NODE_UNMAPPED
          && walk->setting->dialect.is_m_profile)
        move_nowhere (walk);
      return true;
    case PACKET_RESTART:
      take_restart (walk, packet);
      return true;
    case PACKET_TRACE_INFO:
      take_trace_info (walk);
      return true;
    case PACKET_TIMESTAMP:
      context_take_timestamp (walk, packet);
      return true;
    case PACKET_OVERFLOW:
    case PACKET_DISCARD:
      return take_loss (walk, packet);
    case PACKET_SPECULATION:
      return contradict (walk, "a packet is one of speculative trace, which "
                               "needs --reg=TRCIDR8=DEPTH");
    case PACKET_IMPOSSIBLE:
      return contradict (walk, "a packet is impossible for this trace unit");
    default:
      return true;
    }
}

/* Return the byte after the zeros at BYTES and the sync sequence that they
   end in; DATA_END if they reach it; or NULL if they are neither.  */
static const uint8_t *
skip_zeros (const uint8_t *bytes, const uint8_t *data_end)
{
  const uint8_t *last = bytes;
  while (last < data_end && *last == 0)
    last++;
  return last == data_end                                 ? last
         : *last == 0x80 && last - bytes >= SYNC_SIZE - 1 ? last + 1
                                                          : NULL;
}

/* Follow the packet at BYTES.  Return the byte after it, or BYTES if the walk
   stops without it.  */
static const uint8_t *
step_packet (struct walk *walk, const struct segment *segment,
             const uint8_t *bytes)
{
  struct packet packet;
  packet_parse (&packet, bytes, &walk->setting->dialect);
  const uint8_t *next = packet.type == PACKET_ZEROS
                            ? skip_zeros (bytes, segment->data_end)
                            : bytes + packet.size;
  bool crosses
      = segment->at_sync && bytes <= segment->end && next > segment->end;
  if (!next)
    contradict (walk, "a sync sequence is broken");
  else if (next > segment->data_end
           || (crosses && walk->state->phase != WALK_BODY
               && packet.type == PACKET_ZEROS))
    stop (walk);
  else if (crosses && packet.type != PACKET_ZEROS)
    contradict (walk, "a sync sequence cuts a packet short");
  else if (crosses)
    {
      walk->state->phase = WALK_TAIL_INFO;
      return next;
    }
  else if (take_packet (walk, &packet, bytes) || !walk->result.contradiction)
    return next;
  else if (next[-1] == 0
           && skip_zeros (next, segment->data_end) == segment->data_end)
    /* The trace was cut off, and its padding has ended the packet.  */
    walk->result.contradiction = NULL;
  return bytes;
}

/* Follow a packet or more from BYTES, and return the first that is left.  */
static const uint8_t *
advance (struct walk *walk, const struct segment *segment,
         const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  if (state->phase != WALK_BODY || state->in_exception || walk->delta != 1
      || segment->end - bytes <= RUN_LONGEST_PACKET)
    return step_packet (walk, segment, bytes);

  struct run run
      = { bytes,
          walk->node,
          state->history,
          walk->setting->dialect.return_stack ? &state->stack : NULL,
          state->is_64_bit,
          walk->setting->dialect.cycles_have_commit };
  if (!run.stack)
    legs_run (&run, walk->tables, segment->end - RUN_LONGEST_PACKET);
  unsigned rest
      = run_packets (&run, walk->tables, segment->end - RUN_LONGEST_PACKET);
  walk->node = run.node;
  if (rest)
    return run.bytes + flow_atoms (walk, rest);
  return run.bytes > bytes ? run.bytes : step_packet (walk, segment, bytes);
}

struct walk_result
walk_segment (const struct walk_setting *setting, struct walk_state *state,
              struct segment segment, int delta)
{
  struct walk walk = { .state = state,
                       .setting = setting,
                       .tables = setting->tables,
                       .data_end = segment.data_end,
                       .delta = (uint64_t)(int64_t)delta };
  const uint8_t *bytes = segment.start;
  const uint8_t *limit = segment.at_sync ? segment.data_end : segment.end;
  if (state->phase == WALK_BODY)
    {
      move_to (&walk, graph_find (&walk.tables->graph, state->spot));
      context_move (&walk);
    }

  while (bytes < limit && state->phase != WALK_STOPPED)
    {
      const uint8_t *from = bytes;
      bool is_blind = state->phase == WALK_BODY && !state->has_context;
      bytes = advance (&walk, &segment, bytes);
      walk.result.n_blind
          += is_blind && !state->has_context ? bytes - from : 0;
    }

  flow_trim_stack (&walk);
  if (state->phase > WALK_BODY)
    stop (&walk);
  if (state->phase == WALK_BODY)
    state->spot = graph_spot (&walk.tables->graph, walk.node);
  walk.result.stop = bytes;
  return walk.result;
}

bool
walk_tail_ends (const struct dialect *dialect, const uint8_t *sync,
                const uint8_t *data_end)
{
  bool has_info = false, in_exception = false;
  for (const uint8_t *bytes = sync; bytes && data_end - bytes >= PACKET_MAX;)
    {
      struct packet packet;
      packet_parse (&packet, bytes, dialect);
      if (packet.type == PACKET_IMPOSSIBLE || packet.type == PACKET_OVERFLOW
          || (packet.type == PACKET_ADDRESS && has_info && !in_exception))
        return true;
      has_info |= packet.type == PACKET_TRACE_INFO;
      if (packet.type == PACKET_ADDRESS || packet.type == PACKET_EXCEPTION)
        in_exception = packet.type == PACKET_EXCEPTION;
      bytes = packet.type == PACKET_ZEROS ? skip_zeros (bytes, data_end)
                                          : bytes + packet.size;
    }
  return false;
}
