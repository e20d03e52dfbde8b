/* A decision as unoptimised code has it: a graph of conditional branches, the
   terms that they test, and the terms that each outcome masks.  */

#include "config.h"

#include "etm2gcda/analysis/conditions/decision.h"

void
decision_fini (struct decision *decision)
{
  VEC_FINI (&decision->branches);
  VEC_FINI (&decision->terms);
}

unsigned
decision_next_term (const struct decision *decision, size_t index, bool taken)
{
  unsigned next = decision->branches.items[index].next[taken];
  return next >= DECISION_FALSE ? next : decision->branches.items[next].term;
}

/* Give each term of DECISION the two places at which it can end, the nearer
   first.  Return false if one has any other number of them.  */
static bool
find_successors (struct decision *decision)
{
  for (size_t i = 0; i < decision->branches.n; i++)
    {
      unsigned own = decision->branches.items[i].term;
      if (own == decision->terms.n)
        VEC_PUSH (&decision->terms, (struct decision_term){ 0 });
      /* No term leads to term 0, so that stands for a free place.  */
      uint8_t *places = decision->terms.items[own].next;
      const uint8_t *ways = decision->branches.items[i].next;
      if (ways[0] == ways[1] && !places[0])
        places[0] = places[1]
            = (uint8_t)decision_next_term (decision, i, false);
      for (int taken = 0; taken < 2; taken++)
        {
          uint8_t next = (uint8_t)decision_next_term (decision, i, taken);
          if (next == own || next == places[0] || next == places[1])
            continue;
          if (places[1])
            return false;
          places[1] = places[0] ? MAX (places[0], next) : 0;
          places[0] = places[0] ? MIN (places[0], next) : next;
        }
    }
  for (size_t i = 0; i < decision->terms.n; i++)
    if (!decision->terms.items[i].next[1])
      return false;
  return true;
}

/* Order the successors of DECISION's terms by value.  The compiler has moved
   each ! down into a term, so all the outcomes that lead to one place have one
   value.  That is known for the two ends, and so for each term from the right.
   The first term of "a ? b : c" leads to b if it is true.  */
static void
find_values (struct decision *decision)
{
  enum
  {
    UNKNOWN = 2
  };
  uint8_t value_into[DECISION_TRUE + 1];
  memset (value_into, UNKNOWN, sizeof value_into);
  value_into[DECISION_FALSE] = false;
  value_into[DECISION_TRUE] = true;
  for (size_t i = decision->terms.n; i-- > 0;)
    {
      uint8_t *next = decision->terms.items[i].next;
      uint8_t nearer = next[0], farther = next[1];
      if (nearer == farther)
        continue;
      bool to_nearer = value_into[farther] != UNKNOWN
                           ? !value_into[farther]
                           : value_into[nearer] != 0;
      next[to_nearer] = nearer;
      next[!to_nearer] = farther;
      value_into[nearer] = to_nearer;
      value_into[farther] = !to_nearer;
    }
}

static bool
has_term (uint64_t terms, unsigned index)
{
  return index < DECISION_MAX_TERMS && terms >> index & 1;
}

/* Return the terms of the longest operand of DECISION that ends with the term
   LAST: those that lead only to each other and to where LAST does.  */
static uint64_t
operand_ending_with (const struct decision *decision, size_t last)
{
  const uint8_t *ends = decision->terms.items[last].next;
  uint64_t operand = UINT64_C (1) << last;
  for (size_t i = last; i-- > 0;)
    {
      const uint8_t *next = decision->terms.items[i].next;
      int n_inside = 0, n_to_ends = 0;
      for (int value = 0; value < 2; value++)
        {
          n_inside += has_term (operand, next[value]);
          n_to_ends += next[value] == ends[0] || next[value] == ends[1];
        }
      if (next[0] != next[1] && n_inside > 0 && n_inside + n_to_ends == 2)
        operand |= UINT64_C (1) << i;
    }
  return operand;
}

/* An outcome masks an earlier operand if it leads where that operand would
   have led by short circuit.  These are the masks of masking_vectors, in GCC's
   tree-profile.cc.  */
static void
find_masks (struct decision *decision)
{
  struct decision_term *terms = decision->terms.items;
  for (size_t left = 0; left + 1 < decision->terms.n; left++)
    {
      if (terms[left].next[0] == terms[left].next[1])
        continue;
      uint64_t operand = operand_ending_with (decision, left);
      for (size_t right = left + 1; right < decision->terms.n; right++)
        for (int value = 0; value < 2; value++)
          if (terms[right].next[value] == terms[left].next[value])
            terms[right].masks[value] |= operand;
    }
}

bool
decision_make_terms (struct decision *decision)
{
  if (!find_successors (decision))
    return false;
  find_values (decision);
  find_masks (decision);
  return true;
}

bool
decision_needs_paths (const struct decision *decision)
{
  uint64_t reached = 0;
  for (size_t i = 0; i < decision->branches.n; i++)
    for (int taken = 0; taken < 2; taken++)
      {
        unsigned next = decision->branches.items[i].next[taken];
        if (has_term (reached, next))
          return true;
        if (next < DECISION_FALSE)
          reached |= UINT64_C (1) << next;
      }
  return false;
}
