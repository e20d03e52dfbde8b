/* The alignment has two steps.  A beam search finds the states that are worth
   a look, going forwards.  Value iteration then finds their best moves, going
   backwards.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/alignment.h"

#include <math.h>

#include "etm2gcda/analysis/arcs/costs.h"

enum
{
  /* A state is explored if its regret is at most BEAM_MARGIN, and it is among
     the BEAM_WIDTH best of its node; or the COLD_BEAM_WIDTH best, if the node
     never ran.  */
  BEAM_MARGIN = 130,
  BEAM_WIDTH = 24,
  COLD_BEAM_WIDTH = 6,
  /* Each handler of an interpreter brings a good state to their merged end, as
     in Lua's.  So this many are explored, if they have as little regret as
     three foreign markers give.  */
  WIDEST_BEAM = 256,
  SLIGHT_REGRET = 3 * COST_EXTRA_MARKER,
  /* A state whose best move is dearer than another state's gains at most this
     much regret by it.  Merged code has the positions of one of its sources,
     and the states that come from the others must get through it.  */
  MOST_REGRET_GAINED = 10,
  /* How often the search goes through the nodes.  A state gets round one more
     loop each time.  */
  SEARCH_SWEEPS = 8,
  /* How many turns of a loop the choice of a move looks ahead.  */
  VALUE_SWEEPS = 6,
  /* A function is left out if it needs more moves, or more steps of unseen
     paths, than this.  Each limit is about 120 MB.  */
  MOST_MOVES = 1 << 22,
  MOST_PATH_STEPS = 1 << 23
};

/* An edge that never ran has this weight, where one that always does has 1
   more.  Code that never ran still shows which test is which.  Of 0.15, 0.6
   and 3, this gave the truest counters on the benchmark's tuning programs.  */
#define COLD_EDGE_WEIGHT 0.6

struct ranked_state
{
  int32_t regret;
  size_t state;
};

struct search
{
  struct alignment *alignment;
  bool *is_dirty; /* For each node, whether its states have changed.  */
  VEC (struct ranked_state) beam;
};

static size_t
find_state (const struct alignment *alignment, size_t node, uint32_t point)
{
  return point == POINT_LOST
             ? node
             : index_map_get_pair (&alignment->by_place, node, point);
}

/* Note that NODE can be reached at POINT with REGRET.  */
static void
offer_state (struct search *search, size_t node, uint32_t point,
             int32_t regret)
{
  struct alignment *alignment = search->alignment;
  size_t index = find_state (alignment, node, point);
  if (index == NO_INDEX)
    {
      index = alignment->states.n;
      index_map_set_pair (&alignment->by_place, node, point, index);
      VEC_PUSH (
          &alignment->states,
          (struct align_state){ .node = node,
                                .point = point,
                                .next = alignment->states.items[node].next,
                                .regret = INT32_MAX,
                                .best_move = NO_INDEX });
      alignment->states.items[node].next = index;
    }
  if (regret < alignment->states.items[index].regret)
    {
      alignment->states.items[index].regret = regret;
      search->is_dirty[node] = true;
    }
}

static int
compare_ranked_states (const void *left, const void *right)
{
  const struct ranked_state *a = left, *b = right;
  return a->regret != b->regret ? COMPARE (a->regret, b->regret)
                                : COMPARE (a->state, b->state);
}

/* Fill the beam with the states of NODE that are worth exploring.  The lost
   state is always one.  */
static void
choose_beam (struct search *search, size_t node)
{
  const struct align_state *states = search->alignment->states.items;
  search->beam.n = 0;
  for (size_t i = states[node].next; i != NO_INDEX; i = states[i].next)
    VEC_PUSH (&search->beam, (struct ranked_state){ states[i].regret, i });
  VEC_SORT (&search->beam, compare_ranked_states);
  bool has_run = search->alignment->events->nodes.items[node].count > 0;
  search->beam.n
      = MIN (search->beam.n, has_run ? WIDEST_BEAM : COLD_BEAM_WIDTH);
  while (search->beam.n > BEAM_WIDTH
         && search->beam.items[search->beam.n - 1].regret > SLIGHT_REGRET)
    search->beam.n--;
  VEC_PUSH (&search->beam, (struct ranked_state){ states[node].regret, node });
}

/* List the moves of STATE if it has none yet, and return the least that it
   costs to reach it and make one.  */
static int32_t
explore_state (struct alignment *alignment, struct align_state *state)
{
  if (state->n_moves == 0)
    {
      state->first_move = alignment->moves.n;
      moves_list (&alignment->moves, alignment->events, &alignment->paths,
                  &alignment->events->nodes.items[state->node], state->point);
      state->n_moves = alignment->moves.n - state->first_move;
      state->least_cost = INT32_MAX;
      for (size_t i = state->first_move; i < alignment->moves.n; i++)
        state->least_cost
            = MIN (state->least_cost, alignment->moves.items[i].cost);
    }
  return state->regret + state->least_cost;
}

/* Offer the states that the moves of the state INDEX lead to.  BASE is what
   the best move of any state of its node costs.  */
static void
offer_successors (struct search *search, size_t index, int32_t base)
{
  const struct alignment *alignment = search->alignment;
  const struct align_state state = alignment->states.items[index];
  const struct event_node *node = &alignment->events->nodes.items[state.node];
  if (state.point != POINT_LOST)
    base = MAX (base, state.least_cost - MOST_REGRET_GAINED);
  for (size_t i = 0; i < state.n_moves; i++)
    {
      const struct align_move *move
          = &alignment->moves.items[state.first_move + i];
      int32_t regret = state.regret + move->cost - base;
      for (size_t edge = 0; regret <= BEAM_MARGIN && edge < node->n_edges;
           edge++)
        if (move_takes (move, edge))
          offer_state (search,
                       code_events_edge (alignment->events, node, edge)->to,
                       move_target (move, edge), regret);
    }
}

static void
explore_node (struct search *search, size_t node)
{
  struct alignment *alignment = search->alignment;
  search->is_dirty[node] = false;
  choose_beam (search, node);
  int32_t base = INT32_MAX;
  for (size_t i = 0; i < search->beam.n; i++)
    {
      size_t state = search->beam.items[i].state;
      int32_t cost
          = explore_state (alignment, &alignment->states.items[state]);
      base = MIN (base, cost);
    }
  for (size_t i = 0; i < search->beam.n; i++)
    offer_successors (search, search->beam.items[i].state, base);
}

static bool
is_within_limits (const struct alignment *alignment)
{
  return alignment->moves.n <= MOST_MOVES
         && alignment->paths.steps.n <= MOST_PATH_STEPS;
}

static bool
find_states (struct alignment *alignment, uint32_t start)
{
  const struct code_events *events = alignment->events;
  struct search search = { alignment,
                           xcalloc (events->nodes.n, sizeof *search.is_dirty),
                           { 0 } };
  for (size_t i = 0; i < events->nodes.n; i++)
    {
      bool is_arrival = i > 0 && events->nodes.items[i].arrivals > 0;
      VEC_PUSH (
          &alignment->states,
          (struct align_state){ .node = i,
                                .point = POINT_LOST,
                                .next = NO_INDEX,
                                .regret = is_arrival ? 0 : BEAM_MARGIN });
      search.is_dirty[i] = true;
    }
  offer_state (&search, 0, start, 0);
  for (unsigned sweep = 0; sweep < SEARCH_SWEEPS; sweep++)
    for (size_t i = 0; i < events->nodes.n; i++)
      if (search.is_dirty[i] && is_within_limits (alignment))
        explore_node (&search, i);
  free (search.is_dirty);
  VEC_FINI (&search.beam);
  return is_within_limits (alignment);
}

/* Return, for each edge of EVENTS, its weight among those of its node.  The
   square root keeps a rare edge from being outvoted altogether.  */
static double *
weigh_edges (const struct code_events *events)
{
  double *weights = xcalloc (events->edges.n, sizeof *weights);
  for (size_t i = 0; i < events->nodes.n; i++)
    {
      const struct event_node *node = &events->nodes.items[i];
      double *own = weights + node->first_edge, sum = 0;
      for (size_t edge = 0; edge < node->n_edges; edge++)
        sum += own[edge]
            = COLD_EDGE_WEIGHT
              + sqrt ((double)code_events_edge (events, node, edge)->count
                      / (double)MAX (node->count, 1));
      for (size_t edge = 0; edge < node->n_edges; edge++)
        own[edge] = node->kind == NODE_LABEL ? 1 : own[edge] / sum;
    }
  return weights;
}

/* Return the cost that is to be expected from reaching NODE at POINT.  */
static double
value_at (const struct alignment *alignment, size_t node, uint32_t point)
{
  size_t state = find_state (alignment, node, point);
  const struct align_state *states = alignment->states.items;
  return state != NO_INDEX && states[state].n_moves > 0
             ? states[state].value
             : states[node].value + COST_LOST;
}

/* Choose the best move of STATE, going by the values of its successors.  */
static void
update_state (struct alignment *alignment, struct align_state *state,
              const double *weights)
{
  const struct event_node *node = &alignment->events->nodes.items[state->node];
  double best = state->point == POINT_LOST
                    ? HUGE_VAL
                    : alignment->states.items[state->node].value + COST_LOST;
  state->best_move = NO_INDEX;
  for (size_t i = state->first_move; i < state->first_move + state->n_moves;
       i++)
    {
      const struct align_move *move = &alignment->moves.items[i];
      double value = move->cost;
      for (size_t edge = 0; edge < node->n_edges && value < best; edge++)
        if (move_takes (move, edge))
          value += weights[node->first_edge + edge]
                   * value_at (
                       alignment,
                       code_events_edge (alignment->events, node, edge)->to,
                       move_target (move, edge));
      if (value < best)
        {
          best = value;
          state->best_move = i;
        }
    }
  state->value = best;
}

static void
choose_moves (struct alignment *alignment)
{
  double *weights = weigh_edges (alignment->events);
  struct align_state *states = alignment->states.items;
  for (unsigned sweep = 0; sweep < VALUE_SWEEPS; sweep++)
    for (size_t node = alignment->events->nodes.n; node-- > 0;)
      for (size_t i = node; i != NO_INDEX; i = states[i].next)
        update_state (alignment, &states[i], weights);
  free (weights);
}

bool
alignment_init (struct alignment *alignment, const struct code_events *events,
                const struct expansion *expansion, uint32_t start)
{
  *alignment = (struct alignment){ .events = events };
  unseen_paths_init (&alignment->paths, expansion, events);
  if (events->nodes.n == 0 || !find_states (alignment, start))
    return false;
  choose_moves (alignment);
  return true;
}

void
alignment_fini (struct alignment *alignment)
{
  unseen_paths_fini (&alignment->paths);
  VEC_FINI (&alignment->states);
  VEC_FINI (&alignment->moves);
  index_map_fini (&alignment->by_place);
}

size_t
alignment_state_at (const struct alignment *alignment, size_t node,
                    uint32_t point)
{
  size_t state = find_state (alignment, node, point);
  return state != NO_INDEX
                 && alignment->states.items[state].best_move != NO_INDEX
             ? state
             : node;
}
