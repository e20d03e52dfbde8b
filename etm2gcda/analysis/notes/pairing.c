/* Pairs of an outcome and an arc are ranked by how well the lines agree, and
   taken greedily.  Order decides between equals.  */

#include "config.h"

#include "etm2gcda/analysis/notes/pairing.h"

#include "etm2gcda/analysis/notes/costs.h"
#include "gcov-io/support/maps.h"

enum
{
  /* Up to this many arcs, each is tried for each outcome.  Beyond it, that is
     only done if their lines do not pair them off.  */
  FEW_ARCS = 128,
  /* No more pairs than this are ranked: 4,096 cases that share one line.  */
  MOST_PAIRS = 4096 * 4096
};

/* How well an outcome suits an arc.  */
struct pair
{
  unsigned cost;
  uint32_t outcome, arc;
};

struct pairer
{
  const struct routes *routes;
  const struct notes_block *block;
  struct decision_outcome *outcomes;
  size_t n_outcomes;
  /* At first the pairs of one outcome stand together.  */
  VEC (struct pair) pairs;
  bool *is_taken;  /* For each arc of BLOCK: an outcome has it.  */
  unsigned *costs; /* For each outcome, the cost of its arc.  */
};

static int
compare_pairs (const void *left, const void *right)
{
  const struct pair *a = left, *b = right;
  if (a->cost != b->cost)
    return COMPARE (a->cost, b->cost);
  return a->outcome != b->outcome ? COMPARE (a->outcome, b->outcome)
                                  : COMPARE (a->arc, b->arc);
}

static void
add_pair (struct pairer *p, uint32_t outcome, uint32_t arc)
{
  VEC_PUSH (&p->pairs,
            (struct pair){
                routes_estimate (p->routes, p->outcomes[outcome].edge, arc),
                outcome, arc });
}

/* Take off the pairs from FIRST on, which are one outcome's, what they all
   cost.  That must not put the outcome out of its turn.  */
static void
end_outcome (struct pairer *p, size_t first)
{
  unsigned common = COST_INNER_CALL;
  for (size_t i = first; i < p->pairs.n; i++)
    common = MIN (common, p->pairs.items[i].cost);
  for (size_t i = first; i < p->pairs.n; i++)
    p->pairs.items[i].cost -= common;
}

static bool
list_all_pairs (struct pairer *p)
{
  if (p->n_outcomes > MOST_PAIRS / p->block->n_arcs)
    return false;
  p->pairs.n = 0;
  for (uint32_t outcome = 0; outcome < p->n_outcomes; outcome++)
    {
      size_t first = p->pairs.n;
      for (uint32_t i = 0; i < p->block->n_arcs; i++)
        add_pair (p, outcome, p->block->first_arc + i);
      end_outcome (p, first);
    }
  return true;
}

/* Return the number of the first line of OUTCOME, or 0.  */
static uint32_t
first_line (const struct pairer *p, uint32_t outcome)
{
  const struct code_edge *edge = p->outcomes[outcome].edge;
  return edge->n_lines ? p->routes->code->lines.items[edge->first_line].line
                       : 0;
}

/* List each outcome with the arcs to a block that has its first line.  An arc
   that is listed with none in that way is listed with all.  Fail if the lines
   do not tell most of the arcs apart.  */
static bool
list_pairs_by_line (struct pairer *p)
{
  const struct notes_graph *notes = p->routes->notes;
  struct u64_map wanted = { 0 }, n_at_line = { 0 };
  struct index_map nth_at_line = { 0 };
  VEC (uint32_t) spare = { 0 };
  for (uint32_t outcome = 0; outcome < p->n_outcomes; outcome++)
    *u64_map_at (&wanted, first_line (p, outcome)) = 1;
  for (uint32_t i = 0; i < p->block->n_arcs; i++)
    {
      uint32_t arc = p->block->first_arc + i;
      const struct notes_block *to = &notes->blocks[notes->arcs.items[arc].to];
      bool is_spare = true;
      for (uint32_t j = 0; j < to->n_lines; j++)
        {
          uint32_t line = notes->lines[to->first_line + j].line;
          if (!u64_map_get (&wanted, line))
            continue;
          index_map_set_pair (&nth_at_line, line,
                              (*u64_map_at (&n_at_line, line))++, arc);
          is_spare = false;
        }
      if (is_spare)
        VEC_PUSH (&spare, arc);
    }

  bool ok = true;
  for (uint32_t outcome = 0; ok && outcome < p->n_outcomes; outcome++)
    {
      uint32_t line = first_line (p, outcome);
      size_t first = p->pairs.n, n = u64_map_get (&n_at_line, line);
      ok = n + spare.n <= FEW_ARCS;
      for (size_t i = 0; ok && i < n + spare.n; i++)
        add_pair (p, outcome,
                  i < n ? index_map_get_pair (&nth_at_line, line, i)
                        : spare.items[i - n]);
      end_outcome (p, first);
    }
  u64_map_fini (&wanted);
  u64_map_fini (&n_at_line);
  index_map_fini (&nth_at_line);
  VEC_FINI (&spare);
  return ok;
}

/* Take the best pairs, and return whether every outcome has an arc.  */
static bool
take_pairs (struct pairer *p)
{
  size_t n_paired = 0;
  memset (p->is_taken, 0, p->block->n_arcs * sizeof *p->is_taken);
  for (size_t i = 0; i < p->n_outcomes; i++)
    p->outcomes[i].arc = NO_ARC;
  VEC_SORT (&p->pairs, compare_pairs);
  for (size_t i = 0; i < p->pairs.n; i++)
    {
      const struct pair *pair = &p->pairs.items[i];
      bool *is_taken = &p->is_taken[pair->arc - p->block->first_arc];
      if (p->outcomes[pair->outcome].arc == NO_ARC && !*is_taken)
        {
          p->outcomes[pair->outcome].arc = pair->arc;
          p->costs[pair->outcome] = pair->cost;
          *is_taken = true;
          n_paired++;
        }
    }
  return n_paired == p->n_outcomes;
}

/* Return whether an outcome has another arc that may as well be its own.  */
static bool
is_unsure (const struct pairer *p)
{
  bool any_ran = false;
  for (size_t i = 0; i < p->n_outcomes; i++)
    any_ran |= p->outcomes[i].ran;

  for (size_t i = 0; i < p->pairs.n && any_ran; i++)
    {
      const struct pair *other = &p->pairs.items[i];
      const struct decision_outcome *outcome = &p->outcomes[other->outcome];
      if (other->arc == outcome->arc || other->cost >= COST_LOST_DECISION)
        continue;
      /* Two cases may share their code.  The targets of a computed goto are
         known only if they ran, so there a spare arc is no sign of that.  */
      if (!p->is_taken[other->arc - p->block->first_arc] && outcome->ran
          && !p->block->may_stop)
        return true;
      /* Order decides between equals, but an empty case has no place in the
         order of the code.  */
      if (other->cost == p->costs[other->outcome]
          && (outcome->edge->is_empty
              || p->routes->code->optimisation != OPTIMISATION_OFF)
          && notes_graph_has_own_block (p->routes->notes, outcome->arc))
        return true;
    }
  return false;
}

enum pairing_result
pairing_choose (const struct routes *routes, uint32_t block,
                struct decision_outcome *outcomes, size_t n)
{
  struct pairer p = { .routes = routes,
                      .block = &routes->notes->blocks[block],
                      .outcomes = outcomes,
                      .n_outcomes = n,
                      .costs = xcalloc (n, sizeof *p.costs) };
  p.is_taken = xcalloc (p.block->n_arcs, sizeof *p.is_taken);
  enum pairing_result result = PAIRING_TOO_LARGE;
  if ((p.block->n_arcs > FEW_ARCS && list_pairs_by_line (&p)
       && take_pairs (&p))
      || (list_all_pairs (&p) && take_pairs (&p)))
    result = is_unsure (&p) ? PAIRING_UNSURE : PAIRING_SURE;
  VEC_FINI (&p.pairs);
  free (p.is_taken);
  free (p.costs);
  return result;
}
