/* The ways in which branches of the code may make up a decision.  */

#include "config.h"

#include "etm2gcda/analysis/notes/decisions.h"

#include "etm2gcda/analysis/notes/costs.h"
#include "etm2gcda/analysis/notes/pairing.h"
#include "gcov-io/support/maps.h"

enum
{
  /* A comparison of two numbers takes no more branches than this.  The test
     is wide_numbers in etm2gcda.notes/programs/lowering.c.  */
  MAX_COMPARISON_BRANCHES = 4,
  /* Gathering the branches of a switch that has no table takes the square of
     their number, so no decision has more than this.  */
  MAX_BRANCHES = 8192
};

/* Branches that may make up one decision.  Only the first of them, the head,
   is entered from outside.  */
struct group
{
  const struct routes *routes;
  uint32_t head, block;
  decision_visitor *visit;
  void *data;

  size_t n_members;
  VEC (struct decision_edge) edges; /* All that leave the members.  */
  struct u64_map n_edges_to; /* For a node, how many of EDGES lead to it.  */
  struct u64_map members;    /* Holds 1 under each member but the head.  */
  unsigned cost, doubts;

  enum landing view;
  VEC (struct decision_outcome) outcomes; /* They are in order of landing.  */
};

static const struct code_edge *
edge_at (const struct group *group, size_t index)
{
  return &group->routes->code->edges.items[group->edges.items[index].edge];
}

static bool
is_member (const struct group *group, uint32_t node)
{
  return u64_map_get (&group->members, node);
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
      ++*u64_map_at (&group->n_edges_to, code->edges.items[i].to);
    }
  if (member != group->head)
    *u64_map_at (&group->members, member) = 1;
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
          || u64_map_get (&group->n_edges_to, edge->to) != to->n_preds)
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
  const struct decision_outcome *a = left, *b = right;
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
                  (struct decision_outcome){ edge->landing[view], edge,
                                             edge->count != 0, NO_ARC });
    }
  VEC_SORT (&group->outcomes, compare_outcomes);

  struct decision_outcome *all = group->outcomes.items;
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
                  ((const struct decision_outcome *)item)->landing);
}

/* Offer GROUP with the arcs that its outcomes have now.  */
static void
offer (struct group *group, unsigned cost, unsigned doubts)
{
  for (size_t i = 0; i < group->edges.n; i++)
    {
      const struct code_edge *edge = edge_at (group, i);
      const struct decision_outcome *outcome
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

/* What the order of two outcomes in the code says of their arcs.  */
struct order
{
  bool is_swapped;  /* The later outcome is likelier to be the first arc.  */
  bool is_evidence; /* The other pairing is less likely, and so costs more. */
};

/* Judge the two outcomes of GROUP.  Where the arms share a line, only their
   order tells them apart.  GCC keeps that order when it does not optimise, but
   it drops an arm that only jumps:

       while (more ())
         if (x) break;   <- the branch goes straight to a NOP after the loop
       done ();

   Test: one_line in etm2gcda.notes/programs/lowering.c.  */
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
  if (!notes_graph_has_own_block (notes, first)
      || !notes_graph_has_own_block (notes, first + 1) || early->is_empty)
    return (struct order){ false, true };

  if (late->is_empty)
    {
      if (notes_graph_is_call_or_branch (notes, notes->arcs.items[first].to))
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
  struct decision_outcome *outcomes = group->outcomes.items;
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

/* Offer the best way to give the outcomes to as many arcs or more.  */
static void
offer_many_ways (struct group *group)
{
  enum pairing_result result = pairing_choose (
      group->routes, group->block, group->outcomes.items, group->outcomes.n);
  uint32_t n_arcs = group->routes->notes->blocks[group->block].n_arcs;
  if (result != PAIRING_TOO_LARGE)
    offer (group, group->outcomes.n < n_arcs ? COST_LOST_OUTCOME : 0,
           result == PAIRING_UNSURE ? DOUBT_HIDDEN_CHOICE : 0);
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
  struct group group = { .routes = routes,
                         .head = head,
                         .block = block,
                         .visit = visit,
                         .data = data };
  add_member (&group, head);
  while (group.cost <= BEAM_MARGIN && group.n_members <= MAX_BRANCHES)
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
  u64_map_fini (&group.n_edges_to);
  u64_map_fini (&group.members);
}
