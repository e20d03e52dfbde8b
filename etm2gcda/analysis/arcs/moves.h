/* The ways in which one event of the code can be explained, given the point
   that the side build has reached.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_MOVES_H
#define ETM2GCDA_ANALYSIS_ARCS_MOVES_H

#include "etm2gcda/analysis/arcs/code-events.h"
#include "etm2gcda/analysis/arcs/unseen-paths.h"

/* In place of a point: the place in the side build is not known.  */
#define POINT_LOST UINT32_MAX
/* In place of the index of a step, a point or an edge that a move lacks.  */
#define MOVE_NONE UINT32_MAX

struct align_move
{
  int32_t cost;
  /* The step that ends the unseen path which the move takes first.  */
  uint32_t path;
  uint32_t matched; /* The point whose event is the node's.  */
  /* The point that is reached along the node's first edge, and along each of
     its others.  */
  uint32_t to[2];
  uint32_t edge; /* At a label, the only edge that is taken.  */
  /* A test was matched, and the node's first edge is its second arc.  */
  bool is_swapped;
};

typedef VEC (struct align_move) move_list;

/* Append to MOVES the plausible ones at NODE of EVENTS, from POINT or from
   POINT_LOST.  There is at least one.  */
void moves_list (move_list *moves, const struct code_events *events,
                 struct unseen_paths *paths, const struct event_node *node,
                 uint32_t point);

/* Return the point that MOVE reaches along its node's edge number EDGE.  */
static inline uint32_t
move_target (const struct align_move *move, size_t edge)
{
  return move->to[edge > 0];
}

/* Return whether MOVE goes on along its node's edge number EDGE.  */
static inline bool
move_takes (const struct align_move *move, size_t edge)
{
  return move->edge == MOVE_NONE || move->edge == edge;
}

#endif
