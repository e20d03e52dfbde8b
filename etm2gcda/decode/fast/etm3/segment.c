/* Take the packets of one segment of ETMv3 or PTM in turn, from its I-sync
   packet up to the next.  Only an A-sync shows where a packet starts, and a
   trace unit times the two apart.  So after each A-sync a walk seeks the first
   I-sync, over the same bytes that the segment before follows as its tail.

   Trace may go on after a debug halt, with no I-sync between.  A trace unit
   does not do that.  It is the wrap of a ring buffer that was dumped from its
   first address after the core had halted: the newest trace ends there, and
   the oldest follows.  What follows is a segment of its own.  It takes the
   upper bits of its addresses from the next I-sync, which then checks it.  */

#include "config.h"

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/context.h"
#include "etm2gcda/decode/fast/etm3/flow.h"
#include "etm2gcda/decode/fast/etm3/survey.h"
#include "etm2gcda/decode/fast/sync-search.h"

enum
{
  /* The longest sync period of ETMv3.  */
  WRAP_MAX = 4096
};

/* Parse the packet at BYTES into *PACKET, and return the byte after it.  An
   A-sync is one packet.  Return NULL if it is a broken one.  */
static const uint8_t *
read_packet (struct etm3_packet *packet, const uint8_t *bytes,
             const uint8_t *data_end, const struct dialect *dialect)
{
  etm3_packet_parse (packet, bytes, dialect);
  return packet->type == ETM3_ZEROS
             ? walk_skip_zeros (bytes, data_end, SHORT_SYNC_ZEROS)
             : bytes + packet->size;
}

/* Parse into *PACKET the first I-sync or impossible packet that starts in
   [BYTES, END).  Return false if there is none before DATA_END.  */
static bool
find_isync (struct etm3_packet *packet, const uint8_t *bytes,
            const uint8_t *end, const uint8_t *data_end,
            const struct dialect *dialect)
{
  while (bytes < end)
    {
      bytes = read_packet (packet, bytes, data_end, dialect);
      if (!bytes)
        packet->type = ETM3_IMPOSSIBLE;
      if (packet->type == ETM3_ISYNC || packet->type == ETM3_IMPOSSIBLE)
        return !bytes || bytes <= data_end;
    }
  return false;
}

/* Return the code address from which to go on after the I-sync PACKET.  */
static uint32_t
take_isync_address (struct walk_state *state, const struct etm3_packet *packet)
{
  uint32_t addr = etm3_flow_take_address (state, packet->address);
  return packet->resume.n_bits ? etm3_expand_address (packet->resume, addr)
                               : addr;
}

/* Start counting where the I-sync PACKET says.  */
static void
enter (struct walk *walk, const struct etm3_packet *packet)
{
  struct walk_state *state = walk->state;
  etm3_flow_context (walk, packet);
  advance_clear_stack (walk);
  state->at_vector = false;
  context_enter (walk, take_isync_address (state, packet));
  if (state->is_jazelle)
    advance_lose (walk, NULL);
}

/* Stop before this packet, at which another segment starts.  Unless PHASE is
   WALK_STOPPED, have that walked next, from PHASE.  */
static bool
hand_over (struct walk *walk, enum walk_phase phase)
{
  walk->is_handing_over = true;
  walk->result.next_phase = phase;
  return stop (walk);
}

/* Follow the I-sync PACKET, which starts at BYTES.  */
static bool
take_isync (struct walk *walk, const struct etm3_packet *packet,
            const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  if (state->phase == WALK_AT_ISYNC)
    {
      walk->result.overflowed = packet->reason == ETM3_AFTER_OVERFLOW;
      enter (walk, packet);
      return true;
    }
  if (state->phase == WALK_BODY && !advance_implied_return (walk))
    return false;
  if (state->phase == WALK_BODY && packet->reason == ETM3_PERIODIC)
    {
      uint32_t addr = take_isync_address (state, packet);
      if (!state->is_jazelle && !advance_address (walk, addr))
        return false;
    }
  /* The walk from the latest A-sync finds an I-sync that is after END.  */
  return hand_over (walk,
                    bytes < walk->segment.end ? WALK_AT_ISYNC : WALK_STOPPED);
}

/* Start counting at the wrap of a ring buffer, which is at BYTES.  */
static bool
enter_wrap (struct walk *walk, const uint8_t *bytes)
{
  const uint8_t *data_end = walk->segment.data_end;
  struct etm3_packet isync;
  if (!find_isync (&isync, bytes, bytes + MIN (data_end - bytes, WRAP_MAX + 1),
                   data_end, walk->dialect)
      || isync.type != ETM3_ISYNC || isync.reason != ETM3_PERIODIC)
    return contradict (walk, CONTRADICTION_UNCHECKED_WRAP);
  enter (walk, &isync);
  advance_break (walk);
  return true;
}

/* Follow PACKET, which starts at BYTES.  Return whether to go on.  */
static bool
follow (struct walk *walk, const struct etm3_packet *packet,
        const uint8_t *bytes)
{
  struct walk_state *state = walk->state;
  if (state->phase == WALK_AT_WRAP && !enter_wrap (walk, bytes))
    return false;
  bool counting = state->phase == WALK_BODY;
  switch (packet->type)
    {
    case ETM3_ATOMS:
      return !counting
             || etm3_flow_atoms (walk, packet->atoms, bytes + packet->size);
    case ETM3_BRANCH:
      if (state->phase == WALK_HALTED)
        return hand_over (walk, WALK_AT_WRAP);
      return !counting || etm3_flow_branch (walk, packet);
    case ETM3_WAYPOINT:
      return !counting || etm3_flow_waypoint (walk, packet);
    case ETM3_ISYNC:
      return take_isync (walk, packet, bytes);
    case ETM3_CONTEXT:
      etm3_flow_context (walk, packet);
      return true;
    case ETM3_TIMESTAMP:
      walk->has_asides = true;
      context_take_timestamp (walk, packet->time, packet->time_mask);
      return true;
    case ETM3_IMPOSSIBLE:
      return contradict (walk, CONTRADICTION_IMPOSSIBLE_PACKET);
    default:
      walk->has_asides |= packet->type == ETM3_OTHER;
      return true;
    }
}

/* Set the boundary of WALK, which has passed its END, to the first A-sync from
   BYTES on.  */
static void
find_boundary (struct walk *walk, const uint8_t *bytes)
{
  walk->boundary
      = sync_search (bytes, walk->segment.data_end, SHORT_SYNC_ZEROS);
}

/* Act as take_packet, but let a walk that seeks be contradicted.  */
static const uint8_t *
take_any_packet (struct walk *walk, const uint8_t *bytes)
{
  const struct segment *segment = &walk->segment;
  if (bytes > walk->boundary && segment->at_sync)
    find_boundary (walk, bytes);
  struct etm3_packet packet;
  const uint8_t *next
      = read_packet (&packet, bytes, segment->data_end, walk->dialect);
  bool crosses = next && segment->at_sync && next > walk->boundary;
  if (!next)
    contradict (walk, CONTRADICTION_BROKEN_SYNC);
  else if (next > segment->data_end
           || (crosses && walk->state->phase == WALK_SEEK))
    stop (walk);
  else if (crosses && packet.type != ETM3_ZEROS)
    contradict (walk, CONTRADICTION_CUT_PACKET);
  else if (crosses)
    {
      walk->n_tail_syncs++;
      find_boundary (walk, next);
      return next;
    }
  else
    return follow (walk, &packet, bytes) ? next
                                         : walk_stopped_by (walk, bytes, next);
  return bytes;
}

static const uint8_t *
take_packet (struct walk *walk, const uint8_t *bytes)
{
  const uint8_t *next = take_any_packet (walk, bytes);
  /* Before its I-sync there is no segment to retract.  */
  if (walk->first_phase == WALK_SEEK)
    walk->result.contradiction = CONTRADICTION_NONE;
  return next;
}

static bool
can_batch (const struct walk *walk)
{
  const struct walk_state *state = walk->state;
  return state->phase == WALK_SEEK
         || (state->phase == WALK_BODY && !state->is_jazelle
             && !state->at_vector);
}

static void
finish (struct walk *walk)
{
  const struct segment *segment = &walk->segment;
  struct walk_result *result = &walk->result;
  const uint8_t *tail = MAX (segment->start, segment->end);
  /* In PTM, the E atom of an indirect branch says where it went.  */
  if (walk->state->phase == WALK_STOPPED && walk->node
      && !result->contradiction && advance_implied_return (walk))
    advance_break (walk);

  /* A walk that seeks cannot know whether a tail has followed its bytes.  */
  if (walk->first_phase == WALK_SEEK)
    result->n_skipped += MIN (result->stop, segment->end) - segment->start;
  else if (segment->at_sync && result->stop > tail)
    result->n_claimed
        = result->stop - tail - walk->n_tail_syncs * (SHORT_SYNC_ZEROS + 1);
}

static bool
tail_ends (const struct dialect *dialect, const uint8_t *sync,
           const uint8_t *data_end)
{
  struct etm3_packet packet;
  return data_end - sync > PACKET_MAX
         && find_isync (&packet, sync, data_end - PACKET_MAX, data_end,
                        dialect);
}

const struct protocol etm3_protocol = { .sync_zeros = SHORT_SYNC_ZEROS,
                                        .take_packet = take_packet,
                                        .can_batch = can_batch,
                                        .survey = etm3_survey,
                                        .read_addresses = etm3_read_addresses,
                                        .address_at = etm3_address_at,
                                        .finish = finish,
                                        .tail_ends = tail_ends };
