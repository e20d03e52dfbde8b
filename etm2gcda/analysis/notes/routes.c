/* The paths through the notes that an edge of the code may stand for.  */

#include "config.h"

#include "etm2gcda/analysis/notes/routes.h"

#include "etm2gcda/analysis/notes/costs.h"

enum
{
  /* These bound the time of a search from one arc.  No case set them.  */
  MAX_ROUTE_ARCS = 1024,
  MAX_ROUTE_STEPS = 4096,
  MAX_LOST_DECISIONS = 4,
  MAX_LOST_OUTCOMES = 8,
  /* How much dearer than the best route one may be, and still be offered.  */
  ROUTE_MARGIN = 2 * COST_LOST_DECISION,
  /* How many blocks back a line may lie from an edge that stays.  */
  MAX_BLOCKS_BEHIND = 32
};

struct search
{
  const struct routes *routes;
  const struct code_edge *edge;
  uint32_t target;
  route_visitor *visit; /* NULL if only BEST is wanted.  */
  void *data;
  uint32_t *arcs; /* Room for MAX_ROUTE_ARCS.  */
  unsigned n_steps;
  unsigned best; /* The lowest cost so far, with that of the node's fit.  */
};

/* What a route has gathered so far.  */
struct progress
{
  size_t n_arcs;
  unsigned cost, doubts, n_lost_decisions;
};

static bool
route_has_line (const struct notes_graph *notes, const struct route *route,
                struct line_key line)
{
  for (size_t i = 0; i < route->n_arcs; i++)
    if (notes_graph_has_line (notes, notes->arcs.items[route->arcs[i]].to,
                              line))
      return true;
  return false;
}

static void
add_foreign_line (struct route *route)
{
  /* Foreign lines after the first are no independent evidence.  */
  route->cost += route->doubts & DOUBT_FOREIGN_LINE ? 1 : COST_FOREIGN_LINE;
  route->doubts |= DOUBT_FOREIGN_LINE;
}

/* Charge ROUTE for the lines of EDGE that it lacks.  */
static void
charge_lines (const struct routes *routes, const struct code_edge *edge,
              struct route *route)
{
  const struct notes_graph *notes = routes->notes;
  uint32_t source = notes->arcs.items[route->arcs[0]].from;
  bool from_call = routes->code->nodes.items[edge->from].kind == CODE_CALL;
  for (uint32_t i = 0; i < edge->n_lines; i++)
    {
      struct line_key line = routes->code->lines.items[edge->first_line + i];
      if (route_has_line (notes, route, line))
        continue;
      if (notes_graph_has_line (notes, source, line))
        route->cost += from_call ? 0 : COST_EARLIER_LINE;
      else if (!frame_lines_have (&routes->frame, line))
        add_foreign_line (route);
    }
  /* The jump after a call may bear a line that the notes give to no block on
     the way.  With one way to go, that raises no doubt.  */
  if (from_call && routes->code->optimisation == OPTIMISATION_OFF)
    route->doubts &= ~DOUBT_FOREIGN_LINE;
}

/* Return whether BLOCK has no line, or one of the first N_LINES of the
   search's edge.  */
static bool
is_seen (const struct search *search, uint32_t block, uint32_t n_lines)
{
  const struct notes_graph *notes = search->routes->notes;
  const struct line_key *lines = search->routes->code->lines.items;
  for (uint32_t i = 0; i < n_lines; i++)
    if (notes_graph_has_line (notes, block,
                              lines[search->edge->first_line + i]))
      return true;
  return notes->blocks[block].n_lines == 0;
}

/* Return the cost of taking ARC out of a decision, if the first N_LINES of the
   edge are all that can be its arm's.  */
static unsigned
arm_cost (const struct search *search, uint32_t arc, uint32_t n_lines)
{
  const struct notes_graph *notes = search->routes->notes;
  uint32_t arm = notes->arcs.items[arc].to;
  return notes->blocks[arm].n_preds > 1 || is_seen (search, arm, n_lines)
             ? 0
             : COST_UNSEEN_LINE;
}

/* Offer the route that ends at the call or branch BLOCK, if the edge may.  */
static void
arrive (struct search *search, uint32_t block, struct progress progress)
{
  if ((search->target != ANY_BLOCK && block != search->target)
      || (search->edge->to == CODE_EXIT && block != GCNO_EXIT_BLOCK))
    return;
  struct route route = { block, search->arcs, progress.n_arcs, progress.cost,
                         progress.doubts };
  charge_lines (search->routes, search->edge, &route);
  if (search->visit)
    search->visit (search->data, &route);

  /* The node need not end the block; it may lie within it.  */
  const struct code_graph *code = search->routes->code;
  const struct code_node *node = &code->nodes.items[search->edge->to];
  bool may_lie_within
      = node->kind == CODE_CALL || code_graph_stays_in_row (code, node);
  unsigned fit = MIN (routes_fit (search->routes, search->edge->to, block),
                      may_lie_within ? COST_INNER_CALL : 2 * COST_INNER_ROW);
  search->best = MIN (search->best, route.cost + fit);
}

/* Return the block without successors that ARC leads straight to, or NULL.
   The exit is not one.  */
static const struct notes_block *
dead_end (const struct notes_graph *notes, uint32_t arc)
{
  uint32_t at = notes->arcs.items[arc].to;
  for (size_t i = 0;
       i < MAX_ROUTE_ARCS && !notes_graph_is_call_or_branch (notes, at); i++)
    at = notes->arcs.items[notes->blocks[at].first_arc].to;
  return notes->blocks[at].n_arcs == 0 && at != GCNO_EXIT_BLOCK
             ? &notes->blocks[at]
             : NULL;
}

/* Return whether control could go on from the decision BLOCK by several arcs.
   An assertion that the compiler folded away leaves only one:

       if (!p)
         __builtin_unreachable ();
       return *p;

   Such a decision costs little to lose, and raises no doubt.
   Test: etm2gcda.notes/odd-functions.sh.  */
static bool
has_choice (const struct notes_graph *notes, const struct notes_block *block)
{
  uint32_t n_open = 0;
  for (uint32_t i = 0; i < block->n_arcs; i++)
    n_open += !dead_end (notes, block->first_arc + i);
  return n_open > 1;
}

static void
follow (struct search *search, uint32_t arc, struct progress progress)
{
  const struct notes_graph *notes = search->routes->notes;
  const struct code_graph *code = search->routes->code;
  bool is_optimised = code->optimisation == OPTIMISATION_ON;
  unsigned margin = search->visit ? ROUTE_MARGIN : 0;
  while (progress.cost <= search->best + margin
         && progress.n_arcs < MAX_ROUTE_ARCS
         && search->n_steps++ < MAX_ROUTE_STEPS)
    {
      search->arcs[progress.n_arcs++] = arc;
      uint32_t at = notes->arcs.items[arc].to;
      const struct notes_block *block = &notes->blocks[at];
      if (!notes_graph_is_call_or_branch (notes, at))
        {
          arc = block->first_arc;
          continue;
        }
      arrive (search, at, progress);
      if (block->may_stop)
        {
          progress.cost += is_seen (search, at, search->edge->n_lines)
                               ? COST_LOST_CALL
                               : COST_UNSEEN_CALL;
          /* If that call was inlined, it may be the one that never returned.
           */
          if (is_optimised
              && code->nodes.items[search->edge->to].is_unbalanced)
            progress.doubts |= DOUBT_HIDDEN_CHOICE;
          arc = notes_graph_call_arc (notes, at, true);
          if (arc == NO_ARC)
            return;
          continue;
        }

      if (!search->visit || block->n_arcs > MAX_LOST_OUTCOMES
          || progress.n_lost_decisions++ == MAX_LOST_DECISIONS)
        return;
      bool is_doubtful = is_optimised || has_choice (notes, block);
      progress.cost += is_doubtful ? COST_LOST_DECISION : COST_LOST_ASSERTION;
      progress.doubts |= is_doubtful ? DOUBT_LOST_DECISION : 0;
      for (uint32_t i = 0; i < block->n_arcs; i++)
        {
          struct progress arm = progress;
          uint32_t choice = block->first_arc + i;
          arm.cost += arm_cost (search, choice, search->edge->n_lines);
          follow (search, choice, arm);
        }
      return;
    }
}

static unsigned
search_from (struct search search, uint32_t arc)
{
  uint32_t arcs[MAX_ROUTE_ARCS];
  search.arcs = arcs;
  search.best = NO_FIT;
  struct progress progress = { 0 };
  /* Little but the lines of their arms tells the cases of a switch apart.  */
  if (search.routes->notes->blocks[search.routes->notes->arcs.items[arc].from]
          .n_arcs
      > 2)
    progress.cost = arm_cost (&search, arc,
                              search.edge->is_empty ? search.edge->n_own_lines
                                                    : search.edge->n_lines);
  follow (&search, arc, progress);
  return search.best;
}

void
routes_visit (const struct routes *routes, const struct code_edge *edge,
              uint32_t arc, uint32_t target, route_visitor *visit, void *data)
{
  search_from ((struct search){ routes, edge, target, visit, .data = data },
               arc);
}

unsigned
routes_estimate (const struct routes *routes, const struct code_edge *edge,
                 uint32_t arc)
{
  return search_from ((struct search){ routes, edge, .target = ANY_BLOCK },
                      arc);
}

unsigned
routes_give_up (const struct routes *routes, const struct code_edge *edge,
                uint32_t arc)
{
  const struct notes_graph *notes = routes->notes;
  if (edge->is_throw)
    return 2 * COST_GIVE_UP_THROW;
  const struct notes_block *end = dead_end (notes, arc);
  if (!end)
    return COST_GIVE_UP;
  return end->n_lines > 0
                 && !line_set_has (
                     &routes->code->all_lines,
                     notes->lines[end->first_line + end->n_lines - 1])
             ? COST_GIVE_UP_UNREACHABLE
             : COST_GIVE_UP_DEAD_END;
}

/* Return whether LINE is in BLOCK, or shortly before it.  */
static bool
line_leads_to (const struct notes_graph *notes, struct line_key line,
               uint32_t block)
{
  uint32_t queue[MAX_BLOCKS_BEHIND] = { block };
  for (size_t i = 0, n = 1; i < n; i++)
    {
      if (notes_graph_has_line (notes, queue[i], line))
        return true;
      const struct notes_block *at = &notes->blocks[queue[i]];
      for (uint32_t j = 0; j < at->n_preds && n < MAX_BLOCKS_BEHIND; j++)
        {
          uint32_t from
              = notes->arcs.items[notes->preds[at->first_pred + j]].from;
          if (notes->blocks[from].n_arcs == 1 || notes->blocks[from].may_stop)
            queue[n++] = from;
        }
    }
  return false;
}

struct route
routes_stay (const struct routes *routes, const struct code_edge *edge,
             uint32_t block)
{
  struct route route = { .target = block };
  for (uint32_t i = 0; i < edge->n_lines; i++)
    {
      struct line_key line = routes->code->lines.items[edge->first_line + i];
      if (!line_leads_to (routes->notes, line, block)
          && !frame_lines_have (&routes->frame, line))
        add_foreign_line (&route);
    }
  return route;
}

unsigned
routes_fit (const struct routes *routes, uint32_t node, uint32_t block)
{
  const struct code_node *code = &routes->code->nodes.items[node];
  const struct notes_block *notes = &routes->notes->blocks[block];
  if (code->kind == CODE_BOUNDARY)
    return block == GCNO_EXIT_BLOCK ? 0 : NO_FIT;
  if (code->kind == CODE_CALL ? !notes->may_stop
                              : notes->n_arcs < 2 && code->n_edges > 1)
    return NO_FIT;

  unsigned cost = 0;
  if (code->kind == CODE_BRANCH && notes->may_stop)
    cost += COST_BRANCH_FOR_CALL;
  if (code->has_row && notes->n_lines > 0
      && !notes_graph_has_line (routes->notes, block, code->line))
    cost += COST_WRONG_LINE;
  return cost;
}
