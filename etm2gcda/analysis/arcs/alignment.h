/* Aligning the events of a function's code with those of the side build.

   A state is a node of the code together with the point that the side build
   has reached there.  One node may have several: merged code is reached from
   several places of the source.  For each state, the alignment chooses the
   move after which the least further cost is to be expected, as the code
   branches.  That is a Markov decision process.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_ALIGNMENT_H
#define ETM2GCDA_ANALYSIS_ARCS_ALIGNMENT_H

#include "etm2gcda/analysis/arcs/moves.h"

struct align_state
{
  uint32_t node;
  uint32_t point; /* The point of the expansion, or POINT_LOST.  */
  size_t next;    /* The next state of the same node, or NO_INDEX.  */
  /* How much more it cost to get here than to the node's best state.  */
  int32_t regret;
  int32_t least_cost; /* The cost of its cheapest move.  */
  /* Its slice of MOVES; empty if it was never worth exploring.  */
  size_t first_move, n_moves;
  /* The index of its best move; NO_INDEX if it is cheaper to give up the
     point, and go on from POINT_LOST.  */
  size_t best_move;
  double value; /* The cost that is to be expected from here on.  */
};

struct alignment
{
  const struct code_events *events;
  struct unseen_paths paths;
  /* State N is the state of node N whose point is POINT_LOST, and heads the
     list of that node's states.  All other states come after these.  */
  VEC (struct align_state) states;
  move_list moves;
  struct index_map by_place; /* From a node and a point to their state.  */
};

/* Align EVENTS with EXPANSION, both of which are borrowed.  The code is
   entered at the point START, or at POINT_LOST.  Return false if there are too
   many states; ALIGNMENT must be released even then.  */
bool alignment_init (struct alignment *alignment,
                     const struct code_events *events,
                     const struct expansion *expansion, uint32_t start);
void alignment_fini (struct alignment *alignment);

/* Return the index of the state in which control goes on if it reaches NODE at
   POINT.  That state has a best move.  */
size_t alignment_state_at (const struct alignment *alignment, size_t node,
                           uint32_t point);

#endif
