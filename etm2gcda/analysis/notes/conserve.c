/* Counts that gcov can solve for, from those of a trace with ends and gaps. */

#include "config.h"

#include "etm2gcda/analysis/notes/conserve.h"

enum direction
{
  BACKWARD,
  FORWARD
};

struct block_state
{
  uint64_t inflow, outflow;
  /* If the block is the exit or a call, no more than this may enter it.  */
  uint64_t limit;
  /* The latest search that came here, and the arc by which it came.  */
  size_t search;
  uint32_t arc;
};

struct conserver
{
  const struct notes_graph *graph;
  uint64_t *counts;
  struct block_state *blocks;
  uint32_t *queue;
  size_t n_searches;
};

/* Return how much too much enters BLOCK, for BACKWARD, or leaves it.  */
static uint64_t
surplus (const struct conserver *b, uint32_t block, enum direction direction)
{
  const struct block_state *state = &b->blocks[block];
  if (block == GCNO_ENTRY_BLOCK)
    return 0;
  if (block == GCNO_EXIT_BLOCK || b->graph->blocks[block].may_stop)
    return direction == BACKWARD
               ? state->inflow - MIN (state->inflow, state->limit)
               : 0;
  uint64_t common = MIN (state->inflow, state->outflow);
  return (direction == BACKWARD ? state->inflow : state->outflow) - common;
}

/* Return by how much a path in DIRECTION that ends at BLOCK may be lowered. */
static uint64_t
room (const struct conserver *b, uint32_t block, enum direction direction)
{
  if (block <= GCNO_EXIT_BLOCK || b->graph->blocks[block].may_stop)
    return UINT64_MAX;
  return surplus (b, block, direction == BACKWARD ? FORWARD : BACKWARD);
}

static uint32_t
far_end (const struct conserver *b, uint32_t arc, enum direction direction)
{
  const struct notes_arc *ends = &b->graph->arcs.items[arc];
  return direction == BACKWARD ? ends->from : ends->to;
}

/* Return the last arc of a shortest path from START in DIRECTION to a block
   with room, over arcs that count more than KEPT; NO_ARC if there is none.  */
static uint32_t
find_path (struct conserver *b, uint32_t start, enum direction direction,
           uint64_t kept)
{
  const struct notes_graph *graph = b->graph;
  b->blocks[start].search = ++b->n_searches;
  b->queue[0] = start;
  for (size_t i = 0, n = 1; i < n; i++)
    {
      const struct notes_block *at = &graph->blocks[b->queue[i]];
      uint32_t n_arcs = direction == BACKWARD ? at->n_preds : at->n_arcs;
      for (uint32_t j = 0; j < n_arcs; j++)
        {
          uint32_t arc = direction == BACKWARD
                             ? graph->preds[at->first_pred + j]
                             : at->first_arc + j;
          uint32_t next = far_end (b, arc, direction);
          if (b->counts[arc] <= kept)
            continue;
          if (room (b, next, direction) > 0)
            return arc;
          if (b->blocks[next].search == b->n_searches)
            continue;
          b->blocks[next].search = b->n_searches;
          b->blocks[next].arc = arc;
          b->queue[n++] = next;
        }
    }
  return NO_ARC;
}

/* Return the arc before ARC on the path that was found from START.  */
static uint32_t
previous_arc (const struct conserver *b, uint32_t arc, uint32_t start,
              enum direction direction)
{
  uint32_t near = far_end (b, arc, direction == BACKWARD ? FORWARD : BACKWARD);
  return near == start ? NO_ARC : b->blocks[near].arc;
}

/* Take some of START's surplus in DIRECTION away, leaving KEPT at least on
   each arc.  Return false if that cannot be done.  */
static bool
lower_path (struct conserver *b, uint32_t start, enum direction direction,
            uint64_t kept)
{
  uint32_t last = find_path (b, start, direction, kept);
  if (last == NO_ARC)
    return false;

  uint64_t amount = MIN (surplus (b, start, direction),
                         room (b, far_end (b, last, direction), direction));
  for (uint32_t arc = last; arc != NO_ARC;
       arc = previous_arc (b, arc, start, direction))
    amount = MIN (amount, b->counts[arc] - kept);
  for (uint32_t arc = last; arc != NO_ARC;
       arc = previous_arc (b, arc, start, direction))
    {
      b->counts[arc] -= amount;
      b->blocks[b->graph->arcs.items[arc].from].outflow -= amount;
      b->blocks[b->graph->arcs.items[arc].to].inflow -= amount;
    }
  return true;
}

bool
conserve_counts (const struct notes_graph *graph, uint64_t *counts,
                 const uint64_t *endings)
{
  struct conserver b
      = { graph, counts, xcalloc (graph->n_blocks, sizeof *b.blocks),
          xcalloc (graph->n_blocks, sizeof *b.queue), 0 };
  for (size_t i = 0; i < graph->arcs.n; i++)
    {
      b.blocks[graph->arcs.items[i].from].outflow += counts[i];
      b.blocks[graph->arcs.items[i].to].inflow += counts[i];
    }
  for (uint32_t i = 0; i < graph->n_blocks; i++)
    b.blocks[i].limit = b.blocks[i].outflow + endings[i];

  /* Where there is a choice, leave a line that ran a count of 1.  */
  for (uint32_t i = 0; i < graph->n_blocks; i++)
    for (enum direction way = BACKWARD; way <= FORWARD; way++)
      while (surplus (&b, i, way) > 0
             && (lower_path (&b, i, way, 1) || lower_path (&b, i, way, 0)))
        ;
  free (b.blocks);
  free (b.queue);
  return b.n_searches > 0;
}
