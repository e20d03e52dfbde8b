/* A walk in progress, as walk.c, context.c and flow.c share it.  */

#ifndef ETM2GCDA_DECODE_FAST_ETM4_WALKER_H
#define ETM2GCDA_DECODE_FAST_ETM4_WALKER_H

#include "etm2gcda/decode/fast/etm4/walk.h"

/* One call of walk_segment.  */
struct walk
{
  struct walk_state *state;
  const struct walk_setting *setting;
  struct tables *tables;
  const uint8_t *data_end;
  const uint8_t *after_return; /* The end of the last Exception Return.  */
  uint64_t delta;
  uint32_t node;        /* Where the walk is, from WALK_BODY on.  */
  uint64_t valid_until; /* The timestamp at which its place may change.  */
  /* Since flow_mark_stack: the entries pushed and not popped, and whether
     calls may have gone unseen.  */
  bool has_mark, lost_since_mark;
  unsigned depth_since_mark;
  struct walk_result result;
};

static inline const struct node *
here (const struct walk *walk)
{
  return &walk->tables->graph.nodes.items[walk->node];
}

static inline void
move_to (struct walk *walk, uint32_t node)
{
  walk->node = tables_make_room (walk->tables, node);
}

static inline void
move_nowhere (struct walk *walk)
{
  move_to (walk, graph_nowhere (&walk->tables->graph, here (walk)->place));
}

/* These two end the walk, and return false.  */
static inline bool
stop (struct walk *walk)
{
  walk->state->phase = WALK_STOPPED;
  return false;
}

static inline bool
contradict (struct walk *walk, const char *cause)
{
  walk->result.contradiction = cause;
  return stop (walk);
}

#endif
