/* The ways in which branches of the code may make up a decision.  */

#include "config.h"

#include "etm2gcda/analysis/notes/decisions.h"

#include "etm2gcda/analysis/notes/costs.h"
#include "gcov-io/support/pair-map.h"

enum
{
  /* A comparison of two numbers takes no more branches than this.  */
  MAX_COMPARISON_BRANCHES = 4,
  /* Pairing the cases of a switch takes the square of their number.  */
  MAX_CASES = 4096
};

/* The edges that leave a group and land together.  */
struct outcome
{
  uint64_t landing;
  const struct code_edge *edge; /* One of them.  */
  bool ran;
  uint32_t arc;
  unsigned cost; /* Of ARC, where there are many.  */
};

/* Branches that are entered only by the first of them.  */
struct group
{
  const struct routes *routes;
  uint32_t head, block;
  decision_visitor *visit;
  void *data;

  size_t n_members;
  VEC (struct decision_edge) edges; /* All that leave the members.  */
  /* A node and 0 -> how many of EDGES lead to it; and 1 -> it is a member. */
  struct pair_map nodes;
  unsigned cost, doubts;

  enum landing view;
  VEC (struct outcome) outcomes; /* By landing.  */
};

static const struct code_edge *
edge_at (const struct group *group, size_t index)
{
  return &group->routes->code->edges.items[group->edges.items[index].edge];
}

static bool
is_member (const struct group *group, uint32_t node)
{
  return pair_map_get (&group->nodes, node, 1);
}

static void
add_member (struct group *group, uint32_t member)
{
  const struct code_graph *code = group->routes->code;
  for (size_t i = 0; i < group->edges.n; i++)
    if (edge_at (group, i)->to == member && edge_at (group, i)->n_lines > 0)
      {
        bool is_switch = group->routes->notes->blocks[group->block].n_arcs > 2;
        group->cost += is_switch ? COST_INNER_ROW_OF_SWITCH : COST_INNER_ROW;
        if (!is_switch && edge_at (group, i)->count != 0)
          group->doubts |= DOUBT_INNER_ROW;
      }

  const struct code_node *node = &code->nodes.items[member];
  for (uint32_t i = node->first_edge; i < node->first_edge + node->n_edges;
       i++)
    {
      VEC_PUSH (&group->edges, (struct decision_edge){ i, NO_ARC });
      ++*pair_map_at (&group->nodes, code->edges.items[i].to, 0);
    }
  if (member != group->head)
    *pair_map_at (&group->nodes, member, 1) = 1;
  group->n_members++;
}

/* Return an edge to the branch that is likeliest to be part of GROUP's
   decision too, or NULL.  */
static const struct code_edge *
next_member (const struct group *group)
{
  const struct code_graph *code = group->routes->code;
  struct line_key line = code->nodes.items[group->head].line;
  const struct code_edge *best = NULL;
  for (size_t i = 0; i < group->edges.n; i++)
    {
      const struct code_edge *edge = edge_at (group, i);
      const struct code_node *to = &code->nodes.items[edge->to];
      if ((to->kind != CODE_BRANCH && to->kind != CODE_TABLE)
          || edge->n_lines > 1 || edge->to == group->head
          || (edge->n_lines == 1 && !line_key_same (to->line, line))
          || is_member (group, edge->to)
          || pair_map_get (&group->nodes, edge->to, 0) != to->n_preds)
        continue;
      if (!best || edge->n_lines < best->n_lines
          || (edge->n_lines == best->n_lines && edge->to < best->to))
        best = edge;
    }
  return best;
}

static int
compare_outcomes (const void *left, const void *right)
{
  const struct outcome *a = left, *b = right;
  return a->landing != b->landing ? COMPARE (a->landing, b->landing)
                                  : COMPARE (a->edge, b->edge);
}

static void
find_outcomes (struct group *group, enum landing view)
{
  group->view = view;
  group->outcomes.n = 0;
  for (size_t i = 0; i < group->edges.n; i++)
    {
      const struct code_edge *edge = edge_at (group, i);
      if (!is_member (group, edge->to))
        VEC_PUSH (&group->outcomes,
                  (struct outcome){ edge->landing[view], edge,
                                    edge->count != 0, NO_ARC, 0 });
    }
  VEC_SORT (&group->outcomes, compare_outcomes);

  struct outcome *all = group->outcomes.items;
  size_t n = 0;
  for (size_t i = 0; i < group->outcomes.n; i++)
    if (n > 0 && all[n - 1].landing == all[i].landing)
      all[n - 1].ran |= all[i].ran;
    else
      all[n++] = all[i];
  group->outcomes.n = n;
}

static int
compare_landing_with_outcome (const void *key, const void *item)
{
  return COMPARE (*(const uint64_t *)key,
                  ((const struct outcome *)item)->landing);
}

/* Offer GROUP with the arcs that its outcomes have now.  */
static void
offer (struct group *group, unsigned cost, unsigned doubts)
{
  for (size_t i = 0; i < group->edges.n; i++)
    {
      const struct code_edge *edge = edge_at (group, i);
      const struct outcome *outcome
          = is_member (group, edge->to)
                ? NULL
                : bsearch (&edge->landing[group->view], group->outcomes.items,
                           group->outcomes.n, sizeof *outcome,
                           compare_landing_with_outcome);
      group->edges.items[i].arc = outcome ? outcome->arc : NO_ARC;
    }
  struct decision decision = { group->edges.items, group->edges.n,
                               group->cost + cost, group->doubts | doubts };
  group->visit (group->data, &decision);
}

/* Return whether ARC leads to a block with lines that nothing else does.  */
static bool
has_own_block (const struct notes_graph *notes, uint32_t arc)
{
  const struct notes_block *to = &notes->blocks[notes->arcs.items[arc].to];
  return to->n_preds == 1 && to->n_lines > 0;
}

/* What the order of two outcomes in the code says of their arcs.  */
struct order
{
  bool is_swapped; /* The later outcome is likelier to be the first arc.  */
  bool is_evidence;
};

/* GCC keeps the order of blocks when it does not optimise, with exceptions. */
static struct order
judge_order (const struct group *group)
{
  const struct notes_graph *notes = group->routes->notes;
  const struct code_graph *code = group->routes->code;
  const struct code_edge *early = group->outcomes.items[0].edge;
  const struct code_edge *late = group->outcomes.items[1].edge;
  uint32_t first = notes->blocks[group->block].first_arc;
  if (code->optimisation == OPTIMISATION_ON)
    return (struct order){ false, false };
  if (!has_own_block (notes, first) || !has_own_block (notes, first + 1)
      || early->is_hollow)
    return (struct order){ false, true };

  if (late->is_hollow)
    {
      if (notes_graph_is_waypoint (notes, notes->arcs.items[first].to))
        return (struct order){ false, true };
      /* "if (x) break;" leaves a NOP at its target.  In a macro, whose code
         has all one column, it leaves nothing; but so does the last arm of
         "x = c ? y : x".  */
      if (late->n_own_lines > 0)
        return (struct order){ true, true };
      const struct code_node *branch = &code->nodes.items[early->from];
      return (struct order){
        early->row && early->row->column == branch->column, false
      };
    }

  /* An arm that moved up to join the branch has lost its discriminator.  */
  return (struct order){ early->row && late->row
                             && early->row->line == late->row->line
                             && early->row->discriminator == 0
                             && late->row->discriminator == 1,
                         true };
}

/* Offer both ways to give two outcomes to two arcs.  */
static void
offer_two_ways (struct group *group)
{
  struct outcome *outcomes = group->outcomes.items;
  uint32_t first = group->routes->notes->blocks[group->block].first_arc;
  struct order order = judge_order (group);
  order.is_evidence &= group->routes->code->optimisation == OPTIMISATION_OFF;
  for (unsigned is_second = 0; is_second < 2; is_second++)
    {
      outcomes[0].arc = first + (is_second != order.is_swapped);
      outcomes[1].arc = first + (is_second == order.is_swapped);
      offer (group, is_second && order.is_evidence ? COST_REVERSED : 0, 0);
    }
}

/* How well an outcome suits an arc.  */
struct pairing
{
  unsigned cost;
  uint32_t outcome, arc;
};

static int
compare_pairings (const void *left, const void *right)
{
  const struct pairing *a = left, *b = right;
  if (a->cost != b->cost)
    return COMPARE (a->cost, b->cost);
  return a->outcome != b->outcome ? COMPARE (a->outcome, b->outcome)
                                  : COMPARE (a->arc, b->arc);
}

/* Return every pair of an outcome and an arc: the best first, and else in the
   order of both.  */
static struct pairing *
rank_pairings (const struct group *group, size_t n_pairings)
{
  const struct notes_block *block
      = &group->routes->notes->blocks[group->block];
  struct pairing *pairings = xcalloc (n_pairings, sizeof *pairings);
  for (size_t i = 0; i < n_pairings; i++)
    {
      uint32_t outcome = i / block->n_arcs;
      uint32_t arc = block->first_arc + i % block->n_arcs;
      pairings[i] = (struct pairing){
        routes_estimate (group->routes, group->outcomes.items[outcome].edge,
                         arc),
        outcome, arc
      };
    }
  /* What an outcome costs with every arc must not put it out of its turn.  */
  for (size_t row = 0; row < n_pairings; row += block->n_arcs)
    {
      unsigned common = COST_INNER_CALL;
      for (size_t i = row; i < row + block->n_arcs; i++)
        common = MIN (common, pairings[i].cost);
      for (size_t i = row; i < row + block->n_arcs; i++)
        pairings[i].cost -= common;
    }
  sort_items (pairings, n_pairings, sizeof *pairings, compare_pairings);
  return pairings;
}

/* Return whether an outcome of GROUP has another arc among the N_PAIRINGS
   PAIRINGS that may as well be its own.  TAKEN marks the arcs that have one.
 */
static bool
is_unsure (const struct group *group, const struct pairing *pairings,
           size_t n_pairings, const bool *taken)
{
  const struct notes_graph *notes = group->routes->notes;
  bool any_ran = false;
  for (size_t i = 0; i < group->outcomes.n; i++)
    any_ran |= group->outcomes.items[i].ran;

  for (size_t i = 0; i < n_pairings && any_ran; i++)
    {
      const struct pairing *other = &pairings[i];
      const struct outcome *outcome = &group->outcomes.items[other->outcome];
      if (other->arc == outcome->arc)
        continue;
      /* Two cases may share their code.  The targets of a computed goto are
         known only if they ran, so there a spare arc is no sign of that.  */
      if (!taken[other->arc - notes->blocks[group->block].first_arc]
          && outcome->ran && !notes->blocks[group->block].may_stop
          && other->cost < COST_LOST_DECISION)
        return true;
      /* Order decides between equals, but an empty case has no place in the
         order of the code.  */
      if (other->cost == outcome->cost && other->cost < COST_LOST_DECISION
          && (outcome->edge->is_hollow
              || group->routes->code->optimisation != OPTIMISATION_OFF)
          && has_own_block (notes, outcome->arc))
        return true;
    }
  return false;
}

/* Offer the best way to give the outcomes to as many arcs or more.  */
static void
offer_many_ways (struct group *group)
{
  const struct notes_block *block
      = &group->routes->notes->blocks[group->block];
  size_t n_pairings = group->outcomes.n * block->n_arcs;
  struct pairing *pairings = rank_pairings (group, n_pairings);
  bool *taken = xcalloc (block->n_arcs, sizeof *taken);
  for (size_t i = 0; i < n_pairings; i++)
    {
      struct outcome *outcome = &group->outcomes.items[pairings[i].outcome];
      bool *arc_taken = &taken[pairings[i].arc - block->first_arc];
      if (outcome->arc == NO_ARC && !*arc_taken)
        {
          outcome->arc = pairings[i].arc;
          outcome->cost = pairings[i].cost;
          *arc_taken = true;
        }
    }

  unsigned doubts = is_unsure (group, pairings, n_pairings, taken)
                        ? DOUBT_HIDDEN_CHOICE
                        : 0;
  offer (group, group->outcomes.n < block->n_arcs ? COST_LOST_OUTCOME : 0,
         doubts);
  free (taken);
  free (pairings);
}

/* Offer GROUP as it stands.  IS_WHOLE says that no further branch lies in the
   same row of the line table.  */
static void
offer_group (struct group *group, bool is_whole)
{
  uint32_t n_arcs = group->routes->notes->blocks[group->block].n_arcs;
  find_outcomes (group, LANDING_USUAL);
  if (group->outcomes.n > n_arcs)
    find_outcomes (group, LANDING_FAR);
  else if (group->outcomes.n < n_arcs)
    {
      find_outcomes (group, LANDING_NEAR);
      if (group->outcomes.n > n_arcs)
        find_outcomes (group, LANDING_USUAL);
    }

  size_t n = group->outcomes.n;
  if (n == 2 && n_arcs == 2)
    offer_two_ways (group);
  else if (n == n_arcs
           || (is_whole && n < n_arcs && (n > 1 || group->edges.n == 1)))
    offer_many_ways (group);
}

void
decisions_visit (const struct routes *routes, uint32_t head, uint32_t block,
                 decision_visitor *visit, void *data)
{
  if (routes->notes->blocks[block].n_arcs > MAX_CASES)
    return;

  struct group group = { .routes = routes,
                         .head = head,
                         .block = block,
                         .visit = visit,
                         .data = data };
  add_member (&group, head);
  while (group.cost <= BEAM_MARGIN)
    {
      const struct code_edge *next = next_member (&group);
      bool is_whole = !next || next->n_lines > 0;
      if (is_whole || group.n_members <= MAX_COMPARISON_BRANCHES)
        offer_group (&group, is_whole);
      if (!next)
        break;
      add_member (&group, next->to);
    }
  VEC_FINI (&group.edges);
  VEC_FINI (&group.outcomes);
  pair_map_fini (&group.nodes);
}
