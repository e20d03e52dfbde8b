/* Comparing an event of the code with those of the side build.  */

#include "config.h"

#include "etm2gcda/analysis/arcs/moves.h"

#include "etm2gcda/analysis/arcs/costs.h"
#include "etm2gcda/source/names.h"

enum
{
  /* A move is dropped if it costs this much more than the best of its list. */
  MOVE_MARGIN = 100,
  /* A lost alignment does not start again at a position that more points than
     this have.  A better place is soon met.  */
  MOST_RESTARTS = 48,
  /* So many instructions of a block are compared with so many statements.  */
  MOST_COMPARED = 24
};

/* What is asked of moves_list.  */
struct query
{
  move_list *moves;
  const struct code_events *events;
  const struct expansion *expansion;
  const struct event_node *node;
  /* The side build has no event of the node's kind at its position.  */
  bool is_made_up;
  int32_t least_cost; /* The cost of the best move so far.  */
};

static void
add_move (struct query *q, struct align_move move)
{
  q->least_cost = MIN (q->least_cost, move.cost);
  if (move.cost <= q->least_cost + MOVE_MARGIN)
    VEC_PUSH (q->moves, move);
}

/* Return a move that matches nothing and goes on at the point TO.  */
static struct align_move
plain_move (int32_t cost, uint32_t to)
{
  return (struct align_move){ .cost = cost,
                              .path = MOVE_NONE,
                              .matched = MOVE_NONE,
                              .to = { to, to },
                              .edge = MOVE_NONE };
}

/* Return whether NODE and the event of POINT are of one kind.  A switch may
   have become any number of tests.  */
static bool
is_same_kind (const struct event_node *node, const struct side_point *point)
{
  const struct side_event *event = point->event;
  switch (node->kind)
    {
    case NODE_MARKER:
      return event->kind == EVENT_MARKER || point->is_opaque;
    case NODE_CALL:
      return event->kind == EVENT_CALL;
    case NODE_TEST:
      return event->kind == EVENT_TEST || event->kind == EVENT_SWITCH;
    default:
      return event->kind == EVENT_RETURN;
    }
}

/* Return whether the code's call may be the side build's CALL.  */
static bool
is_same_callee (const struct query *q, const struct side_event *call)
{
  const struct cfg_block *block = code_events_block (q->events, q->node);
  const struct cfg_insn *insn = cfg_last_insn (&q->events->view->graph, block);
  if (!call->callee_name || !block->callee)
    return !call->callee_name && insn->insn.kind == INSN_INDIRECT;
  if (!call->callee && strcmp (call->callee_name, "operator") == 0)
    return names_is_mangled (block->callee);
  /* The symbol may be a clone's, or a mangled name.  */
  return strstr (block->callee,
                 call->callee ? call->callee->name : call->callee_name);
}

/* Return what it costs to take the node's event for that of POINT, which is of
   its kind; or -1 if it cannot be.  */
static int32_t
cost_of_match (const struct query *q, const struct side_point *point)
{
  const struct event_node *node = q->node;
  const struct side_event *event = point->event;
  if (node->kind == NODE_RETURN)
    return point->instance == 0 ? 0 : -1;
  bool is_other_callee = node->kind == NODE_CALL && !is_same_callee (q, event);
  int32_t cost = is_other_callee ? COST_OTHER_CALLEE : 0;
  if (node->key != point->key)
    {
      if (node->kind == NODE_MARKER || is_other_callee)
        return -1;
      if (q->is_made_up && event->is_made_from_tests)
        return COST_INHERITED_POSITION;
      if (q->is_made_up && !((node->key ^ point->key) & KEY_LINE_MASK))
        return COST_OTHER_COLUMN;
      return COST_OTHER_POSITION;
    }
  if (node->discriminator == event->discriminator)
    return cost;
  return cost
         + (node->discriminator && event->discriminator
                ? COST_OTHER_DISCRIMINATOR
                : COST_DISCRIMINATOR_ON_ONE_SIDE);
}

/* Return how surely the machine block to which the node's edge number EDGE
   leads has an instruction of a statement in BLOCK of GRAPH: 0 if it has none,
   1 by its position, and 2 by its discriminator too.  */
static unsigned
likeness (const struct query *q, size_t edge, const struct side_graph *graph,
          size_t block)
{
  const struct code_events *events = q->events;
  const struct cfg_block *code = code_events_block (
      events,
      &events->nodes.items[code_events_edge (events, q->node, edge)->to]);
  const struct side_block *side = &graph->blocks[block];
  size_t end = code->first_insn + MIN (code->n_insns, MOST_COMPARED);
  unsigned best = 0;
  for (size_t i = code->first_insn; i < end; i++)
    for (size_t j = 0; j < MIN (side->n_code, MOST_COMPARED); j++)
      {
        const struct side_code *own = &graph->code.items[side->first_code + j];
        if (events->insn_keys[i] != (own->key & q->expansion->key_mask))
          continue;
        if (own->discriminator
            && own->discriminator == events->view->insns[i].row->discriminator)
          return 2;
        best = 1;
      }
  return best;
}

/* Return what it costs to pair the node's taken edge with the arc number ARC
   of TEST, going by what each of them compares.  */
static int32_t
cost_of_condition (const struct query *q, const struct side_event *test,
                   size_t arc)
{
  struct condition code = q->node->condition, side = test->condition;
  if (arc > 0)
    side.when = comparison_opposite (side.when);
  int32_t cost = 0;
  /* GCC turns "x < 10" into "x <= 9".  */
  if (code.with == WITH_CONSTANT
      && (side.with == WITH_VARIABLE
          || (side.with == WITH_CONSTANT
              && abs (code.constant - side.constant)
                     > (side.when >= COMPARISON_LESS))))
    cost += COST_OTHER_OPERAND;
  if (code.when && side.when && code.when != side.when)
    cost += code.when == comparison_opposite (side.when)
                ? COST_OPPOSITE_CONDITION
                : COST_OTHER_CONDITION;
  return cost;
}

/* Add MOVE, which matches a test, once for each way to pair the two edges with
   the two arcs.  What follows on each side mostly tells which is right.  Where
   the arms have no events, their instructions must:

       n = a < b
             ? p->small
             : q->large;

   Test: etm2gcda.profile-use/exact.sh.  */
static void
add_test_moves (struct query *q, struct align_move move)
{
  const struct side_instance *instance
      = expansion_instance (q->expansion, move.matched);
  const struct side_graph *graph = instance->graph;
  const struct side_event *test
      = q->expansion->points.items[move.matched].event;
  const struct side_arc *arcs
      = &graph->arcs.items[graph->blocks[test->block].first_arc];
  unsigned alike[2][2];
  for (size_t edge = 0; edge < 2; edge++)
    for (size_t arc = 0; arc < 2; arc++)
      alike[edge][arc] = likeness (q, edge, graph, arcs[arc].to);

  for (size_t swap = 0; swap < 2; swap++)
    {
      struct align_move paired = move;
      paired.is_swapped = swap;
      paired.cost += cost_of_condition (q, test, !swap);
      for (size_t edge = 0; edge < 2; edge++)
        {
          size_t arc = edge ^ swap;
          paired.to[edge] = instance_block_start (instance, arcs[arc].to);
          if (alike[edge][!arc] > alike[edge][arc])
            paired.cost += COST_OTHER_ARM;
        }
      add_move (q, paired);
    }
}

/* Add the moves that match the node with the point NUMBER, if there are any.
   The step PATH, which costs COST, leads there.  */
static void
add_matches (struct query *q, uint32_t number, uint32_t path, int32_t cost)
{
  const struct side_point *point = &q->expansion->points.items[number];
  int32_t further
      = is_same_kind (q->node, point) ? cost_of_match (q, point) : -1;
  if (further < 0 || cost + further > q->least_cost + MOVE_MARGIN)
    return;
  bool stays = point->event->kind == EVENT_SWITCH
               || point->event->kind == EVENT_RETURN;
  struct align_move move
      = plain_move (cost + further, stays ? number : number + 1);
  move.path = path;
  move.matched = number;
  if (point->event->kind == EVENT_TEST)
    add_test_moves (q, move);
  else
    add_move (q, move);
}

/* Return whether the side build lacks an event like NODE's at its position. */
static bool
is_made_up (const struct expansion *expansion, const struct event_node *node)
{
  size_t n;
  const struct keyed_point *found = expansion_find (expansion, node->key, &n);
  for (size_t i = 0; i < n; i++)
    if (is_same_kind (node, &expansion->points.items[found[i].point]))
      return false;
  return true;
}

/* Return what it costs to match the node with nothing.  */
static int32_t
cost_of_extra (const struct query *q)
{
  switch (q->node->kind)
    {
    case NODE_MARKER:
      return COST_EXTRA_MARKER;
    case NODE_CALL:
      return q->is_made_up ? COST_MADE_UP_CALL : COST_EXTRA_CALL;
    case NODE_TEST:
      return q->is_made_up ? COST_MADE_UP_TEST : COST_EXTRA_TEST;
    default:
      return COST_LOST;
    }
}

/* Return where the side build is after a call of a part, made at POINT.  GCC
   splits off all that follows, so that the function is then at its exit:

       if (!p)
         return 0;
       ...            <- this becomes NAME.part.0

   Test: etm2gcda.profile-use/exact.sh.  */
static uint32_t
point_after_part (const struct query *q, uint32_t point)
{
  if (point == POINT_LOST)
    return POINT_LOST;
  const struct side_instance *instance
      = expansion_instance (q->expansion, point);
  const char *symbol = code_events_block (q->events, q->node)->callee;
  size_t length = strlen (instance->graph->name);
  return strncmp (symbol, instance->graph->name, length) == 0
                 && symbol[length] == '.'
             ? instance_block_start (instance, GCNO_EXIT_BLOCK)
             : POINT_LOST;
}

static void
add_event_moves (struct query *q, struct unseen_paths *paths, uint32_t point)
{
  if (point == POINT_LOST && q->node->kind == NODE_RETURN)
    {
      add_move (q, plain_move (0, point));
      return;
    }
  add_move (q, plain_move (cost_of_extra (q), point));
  if (point == POINT_LOST)
    {
      size_t n;
      const struct keyed_point *found
          = expansion_find (q->expansion, q->node->key, &n);
      for (size_t i = 0; n <= MOST_RESTARTS && i < n; i++)
        add_matches (q, found[i].point, MOVE_NONE, 0);
      return;
    }
  struct path_range range = unseen_paths_from (paths, point);
  for (size_t i = range.first;
       i < range.end
       && paths->steps.items[i].cost <= q->least_cost + MOVE_MARGIN;
       i++)
    add_matches (q, paths->steps.items[i].point, i,
                 paths->steps.items[i].cost);
}

void
moves_list (move_list *moves, const struct code_events *events,
            struct unseen_paths *paths, const struct event_node *node,
            uint32_t point)
{
  struct query q = { moves,
                     events,
                     paths->expansion,
                     node,
                     is_made_up (paths->expansion, node),
                     INT32_MAX - MOVE_MARGIN };
  if (node->kind == NODE_FORK)
    add_move (&q, plain_move (0, point));
  else if (node->kind == NODE_PART_CALL)
    add_move (&q, plain_move (0, point_after_part (&q, point)));
  else if (node->kind == NODE_LABEL)
    for (size_t edge = 0; edge < node->n_edges; edge++)
      {
        struct align_move move = plain_move (0, point);
        move.edge = edge;
        add_move (&q, move);
      }
  else
    add_event_moves (&q, paths, point);
}
