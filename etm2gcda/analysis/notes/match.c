/* Laying a function's machine code over its graph in the notes.

   Each node of the code gets a block: the call or branch of the notes that it
   is, or the next one if the notes lack it.  Each edge gets a label: the arc
   by which it leaves that block, or a mark that it does not.  The search takes
   a step for each node, which labels its edges, and then a step for each of
   those, which chooses the block of its target or checks the one that it has.
   What ran must fit the notes' graph exactly; lines and order only choose
   among the fits.  */

#include "config.h"

#include "etm2gcda/analysis/notes/match.h"

#include "etm2gcda/analysis/notes/costs.h"
#include "etm2gcda/analysis/notes/decisions.h"

/* The labels that are not arcs.  */
#define LABEL_STAY (BEAM_UNSET - 1)   /* The notes lack the edge's node. */
#define LABEL_WITHIN (BEAM_UNSET - 2) /* It stays within a decision.  */
#define LABEL_NONE (BEAM_UNSET - 3)   /* The notes have no such arc.  */

struct matcher
{
  const struct notes_graph *notes;
  const struct code_graph *code;
  const struct routes *routes;
  struct beam *beam;
  bool *is_passed; /* For each node, whether its step is over.  */

  /* The state being extended, and what it says of the node or the edge.  */
  size_t state;
  uint32_t block, target_block;
  unsigned fit;
  const struct code_edge *edge;

  /* The facts and credits of the move that is being made.  */
  VEC (struct beam_fact) facts;
  VEC (struct beam_credit) credits;
};

/* A node's variable is its number, and holds its block.  The variables of
   the edges follow.  */
static uint32_t
label_variable (const struct code_graph *code, uint32_t edge)
{
  return code->nodes.n + edge;
}

static void
add_label (struct matcher *m, uint32_t edge, uint32_t label)
{
  VEC_PUSH (&m->facts,
            (struct beam_fact){ label_variable (m->code, edge), label });
}

/* Offer the move of the facts and credits that were gathered.  */
static void
offer (struct matcher *m, unsigned cost, unsigned doubts)
{
  struct beam_move move = { cost,       doubts,           m->facts.items,
                            m->facts.n, m->credits.items, m->credits.n };
  beam_offer (m->beam, m->state, &move);
  m->facts.n = m->credits.n = 0;
}

/* Offer NODE as the call that ends its block.  */
static void
offer_call (struct matcher *m, const struct code_node *node)
{
  unsigned cost = m->fit;
  bool has_pad = false;
  for (uint32_t i = node->first_edge; i < node->first_edge + node->n_edges;
       i++)
    {
      const struct code_edge *edge = &m->code->edges.items[i];
      uint32_t arc
          = notes_graph_call_arc (m->notes, m->block, !edge->is_throw);
      add_label (m, i, arc == NO_ARC ? LABEL_NONE : arc);
      has_pad |= edge->is_throw;
      if (arc == NO_ARC && edge->is_throw)
        cost += COST_GIVE_UP_THROW;
    }
  VEC_PUSH (&m->credits, (struct beam_credit){ m->notes->arcs.n + m->block,
                                               node->unreturned });

  /* GCC drops a clean-up that has no code.  An exception that passes there
     looks like a call of exit, or the end of the trace.  */
  bool may_have_thrown
      = node->unreturned != 0 && !has_pad
        && notes_graph_call_arc (m->notes, m->block, false) != NO_ARC;
  offer (m, cost, may_have_thrown ? DOUBT_HIDDEN_CHOICE : 0);
}

/* Offer NODE as a call or a branch within a statement.  */
static void
offer_inner (struct matcher *m, const struct code_node *node)
{
  bool is_call = node->kind == CODE_CALL;
  unsigned cost = is_call ? COST_INNER_CALL : COST_INNER_BRANCH, doubts = 0;
  if (node->is_unbalanced)
    cost += COST_INNER_CALL_ESCAPES;
  for (uint32_t i = node->first_edge; i < node->first_edge + node->n_edges;
       i++)
    {
      const struct code_edge *edge = &m->code->edges.items[i];
      add_label (m, i, edge->is_throw ? LABEL_NONE : LABEL_STAY);
      if (edge->is_throw)
        cost += COST_GIVE_UP_THROW;
    }
  /* An optimiser also inlines after it writes the notes.  */
  bool is_own = m->code->optimisation == OPTIMISATION_ON
                    ? line_set_has (&m->notes->all_lines, node->line)
                    : !code_graph_stays_in_row (m->code, node);
  if (!is_call && is_own)
    {
      cost += 2 * COST_INNER_ROW;
      for (uint32_t i = 0; i < node->n_edges; i++)
        if (m->code->edges.items[node->first_edge + i].count != 0)
          doubts = DOUBT_INNER_ROW;
    }
  offer (m, cost, doubts);
}

static void
offer_decision (void *data, const struct decision *decision)
{
  struct matcher *m = data;
  for (size_t i = 0; i < decision->n_edges; i++)
    {
      const struct decision_edge *edge = &decision->edges[i];
      add_label (m, edge->edge,
                 edge->arc == NO_ARC ? LABEL_WITHIN : edge->arc);
    }
  offer (m, m->fit + decision->cost, decision->doubts);
}

static void
extend_by_node (struct matcher *m, uint32_t number)
{
  const struct code_node *node = &m->code->nodes.items[number];
  if (number == CODE_ENTRY)
    {
      const struct notes_block *entry = &m->notes->blocks[GCNO_ENTRY_BLOCK];
      add_label (m, 0, entry->n_arcs == 1 ? entry->first_arc : LABEL_NONE);
      offer (m, 0, 0);
      return;
    }

  m->block = beam_value (m->beam, m->state, number);
  uint32_t first_label = label_variable (m->code, node->first_edge);
  if (number == CODE_EXIT || m->block == BEAM_UNSET
      || (node->n_edges > 0
          && beam_value (m->beam, m->state, first_label) != BEAM_UNSET))
    {
      offer (m, 0, 0);
      return;
    }

  m->fit = routes_fit (m->routes, number, m->block);
  if (m->fit != NO_FIT && node->kind == CODE_CALL)
    offer_call (m, node);
  else if (m->fit != NO_FIT)
    decisions_visit (m->routes, number, m->block, offer_decision, m);
  offer_inner (m, node);
}

static void
offer_route (void *data, const struct route *route)
{
  struct matcher *m = data;
  const struct code_edge *edge = m->edge;
  if (m->target_block == BEAM_UNSET)
    VEC_PUSH (&m->facts, (struct beam_fact){ edge->to, route->target });
  else if (m->target_block != route->target)
    return;
  for (size_t i = 0; i < route->n_arcs; i++)
    VEC_PUSH (&m->credits,
              (struct beam_credit){ route->arcs[i], edge->count });
  if (edge->to == CODE_EXIT)
    VEC_PUSH (&m->credits,
              (struct beam_credit){ m->notes->arcs.n + GCNO_EXIT_BLOCK,
                                    edge->count });
  offer (m, route->cost, edge->count != 0 ? route->doubts : 0);
}

static void
extend_by_edge (struct matcher *m, uint32_t number)
{
  const struct code_edge *edge = m->edge = &m->code->edges.items[number];
  uint32_t label
      = beam_value (m->beam, m->state, label_variable (m->code, number));
  m->target_block = beam_value (m->beam, m->state, edge->to);
  uint32_t block = beam_value (m->beam, m->state, edge->from);
  if (label == BEAM_UNSET || label == LABEL_NONE
      || (block == BEAM_UNSET && edge->from != CODE_ENTRY)
      || (m->target_block == BEAM_UNSET && m->is_passed[edge->to]))
    {
      /* After a gap, an arrival in the code that follows a call looks like a
         return from it, even if that call never returns.  */
      if (edge->count == 0)
        offer (m, 0, 0);
      else if (label == LABEL_NONE
               && m->code->nodes.items[edge->from].is_unbalanced)
        offer (m, COST_GIVE_UP, 0);
      return;
    }

  unsigned give_up = COST_GIVE_UP;
  if (label == LABEL_STAY || label == LABEL_WITHIN)
    {
      struct route route = routes_stay (m->routes, edge, block);
      if (edge->to != CODE_EXIT || block == GCNO_EXIT_BLOCK)
        offer_route (m, &route);
    }
  else
    {
      routes_visit (m->routes, edge, label,
                    m->target_block == BEAM_UNSET ? ANY_BLOCK
                                                  : m->target_block,
                    offer_route, m);
      give_up = routes_give_up (m->routes, edge, label);
    }
  if (edge->count == 0)
    offer (m, give_up, 0);
}

/* Take a step, in which EXTEND offers the moves for the node or edge NUMBER
   from each state.  */
static bool
take_step (struct matcher *m, void (*extend) (struct matcher *, uint32_t),
           uint32_t number)
{
  for (m->state = 0; m->state < beam_n_states (m->beam); m->state++)
    extend (m, number);
  return beam_advance (m->beam);
}

static bool
search (struct matcher *m)
{
  for (size_t i = 0; i < m->code->order.n; i++)
    {
      uint32_t number = m->code->order.items[i];
      const struct code_node *node = &m->code->nodes.items[number];
      if (!take_step (m, extend_by_node, number))
        return false;
      m->is_passed[number] = true;
      for (uint32_t j = 0; j < node->n_edges; j++)
        if (!take_step (m, extend_by_edge, node->first_edge + j))
          return false;
    }
  return true;
}

/* Return, for each variable, the last step of the search that reads it.  */
static uint32_t *
find_last_uses (const struct code_graph *code)
{
  uint32_t *last_use
      = xcalloc (code->nodes.n + code->edges.n, sizeof *last_use);
  uint32_t step = 0;
  for (size_t i = 0; i < code->order.n; i++)
    {
      uint32_t number = code->order.items[i];
      const struct code_node *node = &code->nodes.items[number];
      last_use[number] = step++;
      for (uint32_t j = 0; j < node->n_edges; j++)
        {
          uint32_t edge = node->first_edge + j;
          last_use[number] = last_use[code->edges.items[edge].to]
              = last_use[label_variable (code, edge)] = step++;
        }
    }
  return last_use;
}

bool
match_graphs (const struct routes *graphs, uint64_t *totals, unsigned *doubts)
{
  const struct code_graph *code = graphs->code;
  if (code->has_stray_counts)
    return false;

  /* In optimised code, a hint alone decides nothing.  */
  unsigned tie_margin
      = code->optimisation == OPTIMISATION_ON ? COST_MAX_WEAK : 0;
  uint32_t *last_use = find_last_uses (code);
  struct matcher m
      = { .notes = graphs->notes,
          .routes = graphs,
          .code = code,
          .beam
          = beam_new (last_use, code->nodes.n + code->edges.n, tie_margin),
          .is_passed = xcalloc (code->nodes.n, sizeof (bool)) };
  bool found = search (&m);
  if (found)
    *doubts = beam_result (m.beam, totals);

  VEC_FINI (&m.facts);
  VEC_FINI (&m.credits);
  free (m.is_passed);
  beam_free (m.beam);
  free (last_use);
  return found;
}
