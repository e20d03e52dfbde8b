/* Each node's count is shared among its states, by following the best moves
   from the entry.  The share of each state is then added to the arcs of its
   move.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/carry.h"

enum
{
  /* How often the counts are sent through the nodes.  A node's total is known,
     so that only its shares have to settle, and a loop needs no more sweeps
     than it takes for its states to repeat.  */
  SHARE_SWEEPS = 12
};

/* What has arrived at one state, and has not yet gone on.  */
struct share
{
  double count;
  bool is_reached; /* This is true even if only code that never ran leads here.
                    */
};

struct carrier
{
  struct carried_counts *counts;
  const struct alignment *alignment;
  const struct expansion *expansion;
  struct share *shares; /* One for each state.  */
};

/* Add COUNT to the unseen path that ends with the step NUMBER.  */
static void
add_path (struct carrier *c, size_t number, double count)
{
  const struct path_step *steps = c->alignment->paths.steps.items;
  for (; steps[number].previous != number; number = steps[number].previous)
    {
      const struct path_step *step = &steps[number];
      size_t from = steps[step->previous].point;
      if (step->arc != PATH_NO_ARC)
        c->counts
            ->arcs[expansion_instance (c->expansion, from)->first_arc
                   + step->arc]
            .count
            += count;
      /* A call whose inlined copy is entered has not been missed.  */
      if (step->arc != PATH_NO_ARC || step->point == from + 1)
        c->counts->points[from].missed += count;
    }
}

/* Add COUNT calls at POINT that never returned.  Neither did the inlined calls
   around it.  */
static void
add_unreturned (struct carrier *c, size_t point, double count)
{
  while (point != NO_INDEX)
    {
      const struct side_instance *instance
          = expansion_instance (c->expansion, point);
      size_t arc = side_graph_fake_exit (
          instance->graph, c->expansion->points.items[point].event->block);
      if (arc != NO_INDEX)
        {
          c->counts->arcs[instance->first_arc + arc].count += count;
          c->counts->arcs[instance->first_arc + arc].seen += count;
        }
      point = instance->call;
    }
}

/* Add the SHARE of NODE's branches to the arcs of the test that MOVE
   matches.  */
static void
add_test (struct carrier *c, const struct event_node *node,
          const struct align_move *move, double share)
{
  const struct side_instance *instance
      = expansion_instance (c->expansion, move->matched);
  size_t block = c->expansion->points.items[move->matched].event->block;
  struct arc_evidence *arcs = c->counts->arcs + instance->first_arc
                              + instance->graph->blocks[block].first_arc;
  for (size_t edge = 0; edge < 2; edge++)
    {
      double count
          = share
            * (double)code_events_edge (c->alignment->events, node, edge)
                  ->count;
      arcs[edge ^ move->is_swapped].count += count;
      arcs[edge ^ move->is_swapped].seen += count;
    }
}

static void
dispute_points (struct carrier *c, uint64_t key)
{
  size_t n;
  const struct keyed_point *found = expansion_find (c->expansion, key, &n);
  for (size_t i = 0; i < n; i++)
    c->counts->points[found[i].point].is_disputed = true;
}

/* Record that MOVE was made COUNT times at NODE.  */
static void
add_move (struct carrier *c, const struct event_node *node,
          const struct align_move *move, double count)
{
  bool is_branch = node->kind == NODE_TEST || node->kind == NODE_CALL;
  c->counts->n_branches += is_branch ? count : 0;
  if (move->matched == MOVE_NONE)
    {
      if (count > 0)
        dispute_points (c, node->key);
      return;
    }
  c->counts->points[move->matched].has_code = true;
  if (count <= 0)
    return;
  c->counts->n_matched_branches += is_branch ? count : 0;
  c->counts->points[move->matched].matched += count;
  if (move->path != MOVE_NONE)
    add_path (c, move->path, count);

  const struct side_event *event
      = c->expansion->points.items[move->matched].event;
  double share = count / (double)node->count;
  if (event->kind == EVENT_TEST)
    add_test (c, node, move, share);
  else if (node->kind == NODE_CALL)
    {
      const struct cfg_block *block
          = code_events_block (c->alignment->events, node);
      add_unreturned (c, move->matched, share * (double)block->unreturned);
      if (!event->callee_name)
        VEC_PUSH (&c->counts->indirect_calls,
                  (struct matched_call){ move->matched, node->block, count });
    }
}

/* Send on what has arrived at the node NUMBER.  If IS_LAST, record it too.  */
static void
pass_node (struct carrier *c, size_t number, bool is_last)
{
  const struct alignment *alignment = c->alignment;
  const struct align_state *states = alignment->states.items;
  const struct event_node *node = &alignment->events->nodes.items[number];
  bool has_own_count = node->kind != NODE_MARKER && node->kind != NODE_LABEL;
  double total = 0;
  for (size_t i = number; i != NO_INDEX; i = states[i].next)
    total += c->shares[i].count;
  if (has_own_count && total <= 0 && node->count > 0)
    c->shares[number] = (struct share){ total = 1, true };

  for (size_t i = number; i != NO_INDEX; i = states[i].next)
    {
      if (!c->shares[i].is_reached)
        continue;
      double count = c->shares[i].count;
      double share = count > 0 ? count / total : 0;
      const struct align_move *move
          = &alignment->moves.items[states[i].best_move];
      c->shares[i].count = 0;
      if (is_last)
        add_move (c, node, move,
                  has_own_count ? share * (double)node->count : count);
      for (size_t j = 0; j < node->n_edges; j++)
        {
          if (!move_takes (move, j))
            continue;
          const struct event_edge *edge
              = code_events_edge (alignment->events, node, j);
          struct share *next = &c->shares[alignment_state_at (
              alignment, edge->to, move_target (move, j))];
          next->count += has_own_count ? share * (double)edge->count : count;
          next->is_reached = true;
        }
    }
}

void
carry_counts (struct carried_counts *counts, const struct alignment *alignment,
              uint32_t start)
{
  const struct expansion *expansion = alignment->paths.expansion;
  const struct code_events *events = alignment->events;
  *counts = (struct carried_counts){
    .alignment = alignment,
    .arcs = xcalloc (expansion->n_arcs, sizeof *counts->arcs),
    .points = xcalloc (expansion->points.n, sizeof *counts->points),
  };
  struct carrier c = { counts, alignment, expansion,
                       xcalloc (alignment->states.n, sizeof *c.shares) };
  for (unsigned sweep = 1; sweep <= SHARE_SWEEPS; sweep++)
    for (size_t i = 0; i < events->nodes.n; i++)
      {
        if (events->nodes.items[i].arrivals > 0)
          {
            struct share *share = &c.shares[alignment_state_at (
                alignment, i, i == 0 ? start : POINT_LOST)];
            share->count += (double)events->nodes.items[i].arrivals;
            share->is_reached = true;
          }
        pass_node (&c, i, sweep == SHARE_SWEEPS);
      }
  free (c.shares);
}

void
carried_counts_fini (struct carried_counts *counts)
{
  free (counts->arcs);
  free (counts->points);
  VEC_FINI (&counts->indirect_calls);
}
