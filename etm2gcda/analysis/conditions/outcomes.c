/* Which outcomes of a decision's terms a run has covered, going by the counts
   of its branches and of its paths.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/outcomes.h"

/* One way out of a branch.  */
struct step
{
  uint8_t branch;
  bool taken;
};

/* The index of each array of masks is the value of the terms.  */
struct tally
{
  const struct decision *decision;
  uint64_t covered[2], undecided[2];
  /* For each way of each branch, how many of its uses lie on no known path. */
  uint64_t unexplained[DECISION_MAX_TERMS][2];
};

static unsigned
next_branch (const struct decision *decision, struct step step)
{
  return decision->branches.items[step.branch].next[step.taken];
}

/* If STEP settles the value of its term, set *VALUE and return the term's bit.
   Otherwise return 0.  */
static uint64_t
outcome_of (const struct decision *decision, struct step step, bool *value)
{
  unsigned term = decision->branches.items[step.branch].term;
  unsigned next = decision_next_term (decision, step.branch, step.taken);
  const uint8_t *by_value = decision->terms.items[term].next;
  *value = by_value[0] == by_value[1] ? !step.taken : next == by_value[true];
  return next == term ? 0 : UINT64_C (1) << term;
}

/* Return the terms that STEP masks.  */
static uint64_t
masks_of (const struct decision *decision, struct step step)
{
  bool value;
  unsigned term = decision->branches.items[step.branch].term;
  return outcome_of (decision, step, &value)
             ? decision->terms.items[term].masks[value]
             : 0;
}

/* Cover the outcomes of the N STEPS, with which an evaluation ended.  */
static void
cover (struct tally *tally, const struct step *steps, size_t n)
{
  uint64_t masked = 0;
  while (n-- > 0)
    {
      bool value;
      uint64_t term = outcome_of (tally->decision, steps[n], &value);
      tally->covered[value] |= term & ~masked;
      masked |= masks_of (tally->decision, steps[n]);
    }
}

/* The N STEPS were all of COUNT evaluations.  */
static void
explain (struct tally *tally, const struct step *steps, size_t n,
         uint64_t count)
{
  for (size_t i = 0; i < n; i++)
    {
      uint64_t *left = &tally->unexplained[steps[i].branch][steps[i].taken];
      *left -= MIN (*left, count);
    }
}

/* Take COUNT evaluations by the path BRANCHES, as a profile has it.  A path
   that does not fit the decision or its counts says nothing.  */
static void
take_path (struct tally *tally, uint64_t branches, uint64_t count)
{
  struct step steps[DECISION_MAX_TERMS];
  size_t n = 0;
  unsigned at = 0;
  for (int bit = branches ? 63 - __builtin_clzll (branches) : 0; bit-- > 0;)
    {
      struct step step = { (uint8_t)at, branches >> bit & 1 };
      if (at >= DECISION_FALSE || !tally->unexplained[at][step.taken])
        return;
      steps[n++] = step;
      at = next_branch (tally->decision, step);
    }
  if (at < DECISION_FALSE)
    return;
  cover (tally, steps, n);
  explain (tally, steps, n, count);
}

/* If only one step leads to DECISION's branch INDEX, set *STEP to it and
   return true.  */
static bool
find_only_step_to (const struct decision *decision, unsigned index,
                   struct step *step)
{
  unsigned n = 0;
  for (unsigned i = 0; i < 2 * index; i++)
    {
      struct step candidate = { (uint8_t)(i / 2), i % 2 };
      if (next_branch (decision, candidate) == index)
        {
          *step = candidate;
          n++;
        }
    }
  return n == 1;
}

/* Evaluations by no known path ended with the step LAST.  As far back as each
   branch has only one way in, they must have come that way.  In a decision
   whose graph is a tree, that is all of the path.  */
static void
take_ending (struct tally *tally, struct step last)
{
  struct step steps[DECISION_MAX_TERMS], *end = steps + DECISION_MAX_TERMS;
  struct step *first = end - 1, before;
  *first = last;
  while (find_only_step_to (tally->decision, first->branch, &before))
    *--first = before;
  cover (tally, first, (size_t)(end - first));
  if (first->branch == 0)
    explain (tally, first, (size_t)(end - first),
             tally->unexplained[last.branch][last.taken]);
}

/* Find the outcomes that an evaluation by no known path may have covered.  */
static void
find_undecided (struct tally *tally)
{
  const struct decision *decision = tally->decision;
  /* From each branch, some unexplained steps lead to an end without masking
     the term whose bit is set.  */
  uint64_t unmasked[DECISION_TRUE + 1]
      = { [DECISION_FALSE] = UINT64_MAX, [DECISION_TRUE] = UINT64_MAX };
  for (size_t i = 2 * decision->branches.n; i-- > 0;)
    {
      struct step step = { (uint8_t)(i / 2), i % 2 };
      if (!tally->unexplained[step.branch][step.taken])
        continue;
      bool value;
      uint64_t term = outcome_of (decision, step, &value);
      uint64_t onwards = unmasked[next_branch (decision, step)];
      tally->undecided[value] |= term & onwards;
      unmasked[step.branch] |= onwards & ~masks_of (decision, step);
    }
}

/* If the terms were decisions of their own, each outcome that occurred would
   be covered.  */
static void
doubt_masks (struct tally *tally)
{
  const struct decision *decision = tally->decision;
  for (size_t i = 0; i < 2 * decision->branches.n; i++)
    {
      struct step step = { (uint8_t)(i / 2), i % 2 };
      bool value;
      uint64_t term = outcome_of (decision, step, &value);
      if (decision->branches.items[step.branch].counts[step.taken])
        tally->undecided[value] |= term;
    }
}

static int
compare_first_key (const void *item, const void *key)
{
  return COMPARE (((const struct pair_entry *)item)->first,
                  *(const uint64_t *)key);
}

void
outcomes_doubt_all (struct coverage_decision *result)
{
  uint64_t all = UINT64_MAX >> (DECISION_MAX_TERMS - result->n_terms);
  result->undecided_true = all & ~result->covered_true;
  result->undecided_false = all & ~result->covered_false;
}

struct coverage_decision
outcomes_of (const struct decision *decision, const struct pair_map *paths)
{
  const struct decision_branch *branches = decision->branches.items;
  struct coverage_decision result
      = { .n_terms = (unsigned)decision->terms.n,
          .count = branches->counts[0] + branches->counts[1] };
  if (decision->doubt >= DOUBT_LOST_GRAPH)
    {
      if (result.count)
        outcomes_doubt_all (&result);
      return result;
    }

  struct tally tally = { .decision = decision };
  for (size_t i = 0; i < decision->branches.n; i++)
    memcpy (tally.unexplained[i], branches[i].counts, sizeof branches->counts);
  for (size_t i
       = lower_bound (paths->entries, paths->n, sizeof *paths->entries,
                      &branches->link_addr, compare_first_key);
       i < paths->n && paths->entries[i].first == branches->link_addr; i++)
    take_path (&tally, paths->entries[i].second, paths->entries[i].value);
  for (size_t i = 0; i < 2 * decision->branches.n; i++)
    {
      struct step step = { (uint8_t)(i / 2), i % 2 };
      if (next_branch (decision, step) >= DECISION_FALSE
          && tally.unexplained[step.branch][step.taken]
          && !branches[step.branch].is_lost)
        take_ending (&tally, step);
    }
  find_undecided (&tally);
  if (decision->doubt == DOUBT_GROUPING)
    doubt_masks (&tally);

  result.covered_true = tally.covered[true];
  result.covered_false = tally.covered[false];
  result.undecided_true = tally.undecided[true] & ~tally.covered[true];
  result.undecided_false = tally.undecided[false] & ~tally.covered[false];
  return result;
}
