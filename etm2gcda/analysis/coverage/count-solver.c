/* Counts that must balance.  Flows that are surely equal form a class and vote
   together.  The firm winners are set first; the sums then give what follows
   from those, and lighter votes fill in the rest, the heaviest first.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/count-solver.h"

enum
{
  SUM_TERMS = 3
};

struct solver
{
  const struct balance_rules *rules;
  uint32_t *leader; /* Towards the flow that stands for the class.  */
  uint64_t *counts; /* Of the leaders.  */
  /* Lists of the sums that a class is in.  An entry is 1 + SUM_TERMS times the
     sum's index + the term's.  */
  size_t *first_use, *next_use;
  VEC (uint32_t) changed;
};

static uint32_t
class_of (struct solver *s, uint32_t flow)
{
  while (s->leader[flow] != flow)
    flow = s->leader[flow] = s->leader[s->leader[flow]];
  return flow;
}

static uint64_t
count_of (struct solver *s, uint32_t flow)
{
  return s->counts[class_of (s, flow)];
}

static void
settle (struct solver *s, uint32_t flow, uint64_t count)
{
  uint32_t class = class_of (s, flow);
  if (s->counts[class] != BALANCE_UNKNOWN || count == BALANCE_UNKNOWN)
    return;
  s->counts[class] = count;
  VEC_PUSH (&s->changed, class);
}

static void
apply_sum (struct solver *s, const struct balance_sum *sum)
{
  uint64_t total = count_of (s, sum->total);
  for (int i = 0; i < 2; i++)
    {
      uint64_t other = count_of (s, sum->parts[!i]);
      if (total == 0)
        settle (s, sum->parts[i], 0);
      else if (total != BALANCE_UNKNOWN && other <= total)
        settle (s, sum->parts[i], total - other);
    }

  uint64_t a = count_of (s, sum->parts[0]), b = count_of (s, sum->parts[1]);
  if (a < BALANCE_UNKNOWN - b)
    settle (s, sum->total, a + b);
}

static void
propagate (struct solver *s)
{
  while (s->changed.n > 0)
    for (size_t use = s->first_use[s->changed.items[--s->changed.n]]; use;
         use = s->next_use[use])
      apply_sum (s, &s->rules->sums.items[(use - 1) / SUM_TERMS]);
}

static void
apply_likely_ties (struct solver *s)
{
  size_t n = s->rules->ties.n;
  for (size_t i = 0; i < 2 * n; i++)
    {
      /* Forwards, and then backwards.  */
      bool back = i >= n;
      const uint32_t *flows
          = s->rules->ties.items[back ? 2 * n - 1 - i : i].flows;
      settle (s, flows[!back], count_of (s, flows[back]));
      propagate (s);
    }
}

static void
solver_init (struct solver *s, const struct balance_rules *rules)
{
  s->rules = rules;
  s->leader = xcalloc (rules->n_flows, sizeof *s->leader);
  s->counts = xcalloc (rules->n_flows, sizeof *s->counts);
  s->first_use = xcalloc (rules->n_flows, sizeof *s->first_use);
  s->next_use = xcalloc (1 + SUM_TERMS * rules->sums.n, sizeof *s->next_use);
  for (uint32_t i = 0; i < rules->n_flows; i++)
    {
      s->leader[i] = i;
      s->counts[i] = BALANCE_UNKNOWN;
    }

  for (size_t i = 0; i < rules->ties.n; i++)
    if (rules->ties.items[i].is_sure)
      {
        uint32_t a = class_of (s, rules->ties.items[i].flows[0]);
        uint32_t b = class_of (s, rules->ties.items[i].flows[1]);
        s->leader[MAX (a, b)] = MIN (a, b);
      }
  for (size_t use = 1; use <= SUM_TERMS * rules->sums.n; use++)
    {
      const struct balance_sum *sum
          = &rules->sums.items[(use - 1) / SUM_TERMS];
      size_t term = (use - 1) % SUM_TERMS;
      uint32_t class = class_of (s, term < 2 ? sum->parts[term] : sum->total);
      s->next_use[use] = s->first_use[class];
      s->first_use[class] = use;
    }
}

static int
compare_choices (const void *left, const void *right)
{
  const struct balance_vote *a = left, *b = right;
  if (a->flow != b->flow)
    return COMPARE (a->flow, b->flow);
  return a->count != b->count ? COMPARE (a->count, b->count)
                              : COMPARE (a->ceiling, b->ceiling);
}

/* Of two counts with one weight take the higher: code loses marks more often
   than it gains them.  */
static int
compare_weights (const void *left, const void *right)
{
  const struct balance_vote *a = left, *b = right;
  if (a->weight != b->weight)
    return COMPARE (b->weight, a->weight);
  return a->flow != b->flow ? COMPARE (a->flow, b->flow)
                            : COMPARE (b->count, a->count);
}

/* Add up the N VOTES that agree, put the heaviest first, and return how many
   are left.  Votes that may be void never add up to a firm one.  */
static size_t
gather_votes (struct solver *s, struct balance_vote *votes, size_t n)
{
  for (size_t i = 0; i < n; i++)
    votes[i].flow = class_of (s, votes[i].flow);
  sort_items (votes, n, sizeof *votes, compare_choices);

  size_t kept = 0;
  for (size_t i = 0; i < n; i++)
    if (kept > 0 && votes[kept - 1].flow == votes[i].flow
        && votes[kept - 1].count == votes[i].count)
      votes[kept - 1].weight += votes[i].weight;
    else
      votes[kept++] = votes[i];
  for (size_t i = 0; i < kept; i++)
    if (votes[i].ceiling != FLOW_ZERO)
      votes[i].weight = MIN (votes[i].weight, BALANCE_FIRM - 1);
  sort_items (votes, kept, sizeof *votes, compare_weights);
  return kept;
}

uint64_t *
balance_solve (const struct balance_rules *rules, struct balance_vote *votes,
               size_t n_votes)
{
  struct solver s = { 0 };
  solver_init (&s, rules);
  n_votes = gather_votes (&s, votes, n_votes);

  size_t i = 0;
  settle (&s, FLOW_ZERO, 0);
  for (; i < n_votes && votes[i].weight >= BALANCE_FIRM; i++)
    settle (&s, votes[i].flow, votes[i].count);
  propagate (&s);
  apply_likely_ties (&s);

  for (; i < n_votes; i++)
    if (votes[i].ceiling == FLOW_ZERO || votes[i].count == 0
        || votes[i].count < count_of (&s, votes[i].ceiling))
      {
        settle (&s, votes[i].flow, votes[i].count);
        propagate (&s);
      }
  apply_likely_ties (&s);

  for (uint32_t flow = 0; flow < rules->n_flows; flow++)
    s.counts[flow] = count_of (&s, flow);
  free (s.leader);
  free (s.first_use);
  free (s.next_use);
  VEC_FINI (&s.changed);
  return s.counts;
}
