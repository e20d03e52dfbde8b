/* A walk in progress, and what each protocol adds to it.  Only the modules
   that implement walk.h include this.  */

#ifndef ETM2GCDA_DECODE_FAST_WALKER_H
#define ETM2GCDA_DECODE_FAST_WALKER_H

#include "etm2gcda/decode/fast/walk-state.h"

enum
{
  /* A packet that revises an atom starts less than this far after it.  */
  REVISION_REACH = 48
};

/* One call of walk_segment.  */
struct walk
{
  struct walk_state *state;
  const struct walk_setting *setting;
  const struct dialect *dialect;
  struct tables *tables;
  struct segment segment;
  enum walk_phase first_phase; /* The phase in which the walk began.  */
  /* The next sync sequence, or else the end of the walk.  No batch passes it.
   */
  const uint8_t *boundary;
  uint64_t delta;
  uint32_t node;        /* Where the walk is, from WALK_BODY on.  */
  uint64_t valid_until; /* The timestamp at which its place may change.  */
  /* The packets before this are taken one at a time.  */
  const uint8_t *plain_until;
  /* A packet that leaves the flow alone has come, so batches expect more.  */
  bool has_asides;

  /* ETMv3: the packet that has stopped the walk starts another segment.  */
  bool is_handing_over;
  /* ETMv3: how many sync sequences the walk has passed since its END.  */
  size_t n_tail_syncs;
  /* ETMv4: the end of the latest Exception Return packet.  */
  const uint8_t *after_return;
  /* ETMv4: the end of the last packet that has revised an earlier one.  */
  const uint8_t *revised_until;
  /* Since advance_mark_stack: whether that was called, whether calls may have
     gone unseen, and how many entries were pushed and not popped.  */
  bool has_mark, lost_since_mark;
  unsigned depth_since_mark;

  struct walk_result result;
};

/* What the walk needs of a protocol.  */
struct protocol
{
  size_t sync_zeros; /* A sync sequence has this many zeros before its end. */
  /* Follow the packet at BYTES.  Return the byte after it, or BYTES if the
     walk stops without it.  */
  const uint8_t *(*take_packet) (struct walk *walk, const uint8_t *bytes);
  /* Return whether a batch can start in the walk's state.  */
  bool (*can_batch) (const struct walk *walk);
  /* Find the packets of BATCH, whose bytes and limit are set.  */
  void (*survey) (struct batch *batch, const struct dialect *dialect,
                  bool has_asides);
  /* Fill in the addresses of BATCH, which follow those of STATE.  */
  void (*read_addresses) (struct batch *batch, const struct walk_state *state);
  /* Return the code address of BATCH's packet at OFFSET, in STATE.  Set
   *BASE to the index of the entry of the history that it builds on.  */
  uint64_t (*address_at) (const struct batch *batch, size_t offset,
                          const struct walk_state *state, size_t *base);
  /* Complete a walk that has stopped or paused.  This may be NULL.  */
  void (*finish) (struct walk *walk);
  /* Act as walk_tail_ends.  */
  bool (*tail_ends) (const struct dialect *dialect, const uint8_t *sync,
                     const uint8_t *data_end);
};

extern const struct protocol etm3_protocol, etm4_protocol;

static inline const struct node *
here (const struct walk *walk)
{
  return &walk->tables->graph.nodes.items[walk->node];
}

/* Go to NODE.  This may empty the tables, which renames every node.  */
static inline void
move_to (struct walk *walk, uint32_t node)
{
  walk->node = tables_are_full (walk->tables)
                   ? tables_restart (walk->tables, node)
                   : node;
}

/* These two end the walk, and return false.  */
static inline bool
stop (struct walk *walk)
{
  walk->state->phase = WALK_STOPPED;
  return false;
}

static inline bool
contradict (struct walk *walk, enum contradiction cause)
{
  walk->result.contradiction = cause;
  return stop (walk);
}

/* Return the byte after the zeros at BYTES and the sync sequence of N_ZEROS or
   more that they end in; DATA_END if they reach it; or NULL if neither.  */
const uint8_t *walk_skip_zeros (const uint8_t *bytes, const uint8_t *data_end,
                                size_t n_zeros);

/* The packet from BYTES to NEXT has stopped WALK.  Return the first byte that
   was not followed.  */
const uint8_t *walk_stopped_by (struct walk *walk, const uint8_t *bytes,
                                const uint8_t *next);

#endif
