/* Follow one segment of a stream through the code: in batches where the
   packets are common ones, and otherwise one packet at a time.  */

#include "config.h"

#include "etm2gcda/decode/fast/walk.h"

#include "etm2gcda/decode/fast/advance.h"
#include "etm2gcda/decode/fast/chunk-loop.h"
#include "etm2gcda/decode/fast/context.h"
#include "etm2gcda/decode/fast/path-loop.h"
#include "etm2gcda/decode/fast/stack-loop.h"
#include "etm2gcda/decode/fast/sync-search.h"

static const struct protocol *
protocol_of (const struct dialect *dialect)
{
  return dialect->atom_format == ATOMS_ETMV4 ? &etm4_protocol : &etm3_protocol;
}

size_t
walk_sync_size (const struct dialect *dialect)
{
  return protocol_of (dialect)->sync_zeros + 1;
}

bool
walk_tail_ends (const struct dialect *dialect, const uint8_t *sync,
                const uint8_t *data_end)
{
  return protocol_of (dialect)->tail_ends (dialect, sync, data_end);
}

const uint8_t *
walk_find_sync (const struct dialect *dialect, const uint8_t *start,
                const uint8_t *end)
{
  return sync_search (start, end, protocol_of (dialect)->sync_zeros);
}

/* End the walk's batch before the packets that it must not take at once.
   Those are a timestamp that may change the address space, and the last atoms
   if what follows may revise them.  Take its other timestamps.  Return the
   offset of the packet that is the reason for its end.  */
static size_t
trim_batch (struct walk *walk)
{
  struct batch *batch = walk->setting->batch;
  for (;;)
    {
      size_t obstacle = batch->size;
      if (walk->dialect->revises_atoms)
        batch_drop_last_atoms (batch);
      if (!walk->setting->view->select
          || batch_take_timestamps (batch, &walk->state->timestamp,
                                    context_timestamp_limit (walk)))
        return obstacle;
    }
}

/* Follow the walk's batch with the loop that suits it.  */
static bool
follow_batch (struct walk *walk, const struct protocol *protocol)
{
  struct batch *batch = walk->setting->batch;
  if (chunk_loop_pays (walk, batch))
    return chunk_loop_run (walk, protocol, batch);
  batch_gather_codes (batch);
  protocol->read_addresses (batch, walk->state);
  batch_update_history (batch, walk->state->history);
  return walk->dialect->return_stack ? stack_loop_run (walk, batch)
                                     : path_loop_run (walk, batch);
}

/* Follow the common packets from BYTES on, and return the first that is left.
 */
static const uint8_t *
take_batch (struct walk *walk, const struct protocol *protocol,
            const uint8_t *bytes)
{
  struct batch *batch = walk->setting->batch;
  batch_begin (batch, bytes, walk->boundary);
  protocol->survey (batch, walk->dialect, walk->has_asides);
  size_t obstacle = trim_batch (walk);
  if (obstacle <= BATCH_SIZE - BATCH_PACKET_MAX || batch->size == 0)
    walk->plain_until = bytes + obstacle + 1;
  if (walk->state->phase != WALK_BODY || batch->size == 0)
    return bytes + batch->size;

  return follow_batch (walk, protocol) ? bytes + batch->size : bytes;
}

/* Follow a packet or more from BYTES, and return the first that is left.  */
static const uint8_t *
take_some (struct walk *walk, const struct protocol *protocol,
           const uint8_t *bytes)
{
  if (walk->setting->batch && bytes >= walk->plain_until
      && bytes < walk->boundary && protocol->can_batch (walk))
    return take_batch (walk, protocol, bytes);
  return protocol->take_packet (walk, bytes);
}

static bool
is_blind (const struct walk_state *state)
{
  return state->phase == WALK_BODY && !state->has_context;
}

struct walk_result
walk_segment (const struct walk_setting *setting, struct walk_state *state,
              struct segment segment, int delta)
{
  const struct protocol *protocol = protocol_of (&setting->dialect);
  struct walk walk = { .state = state,
                       .setting = setting,
                       .dialect = &setting->dialect,
                       .tables = setting->tables,
                       .segment = segment,
                       .first_phase = state->phase,
                       .boundary = segment.end,
                       .delta = (uint64_t)(int64_t)delta,
                       .plain_until = segment.start,
                       .revised_until = segment.start };
  const uint8_t *bytes = segment.start;
  const uint8_t *limit = segment.at_sync ? segment.data_end : segment.end;
  if (state->phase == WALK_BODY)
    {
      state->spot.place.blamed = setting->blamed;
      state->spot.block_place.blamed = setting->blamed;
      state->spot.place.patching = setting->patching;
      move_to (&walk, graph_find (&walk.tables->graph, &state->spot));
      context_move (&walk);
      walk.plain_until = walk.revised_until += state->n_revised;
    }

  while (bytes < limit && state->phase != WALK_STOPPED)
    {
      const uint8_t *from = bytes;
      bool was_blind = is_blind (state);
      bytes = take_some (&walk, protocol, bytes);
      if (was_blind && !state->has_context)
        walk.result.n_skipped += bytes - from;
    }

  advance_trim_stack (&walk);
  if (state->phase == WALK_BODY && limit < segment.data_end)
    {
      state->spot = graph_spot (&walk.tables->graph, walk.node);
      state->n_revised = MAX (walk.revised_until, bytes) - bytes;
    }
  else if (state->phase >= WALK_BODY || limit == segment.data_end)
    stop (&walk);
  walk.result.stop = bytes;
  if (protocol->finish)
    protocol->finish (&walk);
  return walk.result;
}
