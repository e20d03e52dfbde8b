/* A beam search for the cheapest way to give values to variables.  */

#include "config.h"

#include "etm2gcda/analysis/notes/beam.h"

#include <string.h>

#include "gcov-io/support/maps.h"

enum
{
  /* No more states than this are kept.  It bounds the time of a step; no case
     set it.  */
  BEAM_WIDTH = 48
};

/* One credit in the list of a state's credits.  States share the older parts
   of their lists.  Item 0 of the beam's DELTAS ends every list.  */
struct count_delta
{
  struct beam_credit credit;
  size_t previous; /* The index of the credit before it.  */
};

struct state
{
  uint64_t cost;
  unsigned doubts;
  /* Its slice of its generation's FACTS, by ascending variable.  Those on
     which all states agree are in the beam's AGREED instead.  */
  size_t first_fact, n_facts;
  size_t deltas; /* The index of its last credit in the beam's DELTAS.  */
};

struct generation
{
  VEC (struct state) states; /* They are in order of ascending cost.  */
  VEC (struct beam_fact) facts;
};

struct offer
{
  uint64_t cost; /* This includes the cost of the state.  */
  unsigned doubts;
  size_t number, state;
  size_t first_fact, n_facts, first_credit, n_credits;
};

struct beam
{
  const uint32_t *last_use;
  unsigned tie_margin;
  uint32_t step;
  struct generation now, next;
  /* For each variable, the value that every state gives it, or BEAM_UNSET.  A
     function with many labels has thousands that are alive at once.  */
  uint32_t *agreed;
  VEC (struct count_delta) deltas;
  VEC (struct offer) offers;
  VEC (struct beam_fact) offered_facts;
  VEC (struct beam_credit) offered_credits;
};

struct beam *
beam_new (const uint32_t *last_use, size_t n_variables, unsigned tie_margin)
{
  struct beam *beam = xcalloc (1, sizeof *beam);
  beam->last_use = last_use;
  beam->tie_margin = tie_margin;
  beam->agreed = xcalloc (n_variables, sizeof *beam->agreed);
  for (size_t i = 0; i < n_variables; i++)
    beam->agreed[i] = BEAM_UNSET;
  VEC_PUSH (&beam->deltas, (struct count_delta){ 0 });
  VEC_PUSH (&beam->now.states, (struct state){ 0 });
  /* So that no offset is ever added to a null pointer.  */
  VEC_RESERVE (&beam->now.facts, 1);
  VEC_RESERVE (&beam->next.facts, 1);
  VEC_RESERVE (&beam->offered_facts, 1);
  return beam;
}

void
beam_free (struct beam *beam)
{
  if (!beam)
    return;
  VEC_FINI (&beam->now.states);
  VEC_FINI (&beam->now.facts);
  VEC_FINI (&beam->next.states);
  VEC_FINI (&beam->next.facts);
  VEC_FINI (&beam->deltas);
  VEC_FINI (&beam->offers);
  VEC_FINI (&beam->offered_facts);
  VEC_FINI (&beam->offered_credits);
  free (beam->agreed);
  free (beam);
}

size_t
beam_n_states (const struct beam *beam)
{
  return beam->now.states.n;
}

static int
compare_facts (const void *left, const void *right)
{
  const struct beam_fact *a = left, *b = right;
  return COMPARE (a->variable, b->variable);
}

uint32_t
beam_value (const struct beam *beam, size_t state, uint32_t variable)
{
  const struct state *owner = &beam->now.states.items[state];
  struct beam_fact key = { .variable = variable };
  const struct beam_fact *fact
      = bsearch (&key, beam->now.facts.items + owner->first_fact,
                 owner->n_facts, sizeof key, compare_facts);
  return fact ? fact->value : beam->agreed[variable];
}

void
beam_offer (struct beam *beam, size_t state, const struct beam_move *move)
{
  const struct state *from = &beam->now.states.items[state];
  struct offer offer = { .cost = from->cost + move->cost,
                         .doubts = from->doubts | move->doubts,
                         .number = beam->offers.n,
                         .state = state,
                         .first_fact = beam->offered_facts.n,
                         .n_facts = move->n_facts,
                         .first_credit = beam->offered_credits.n };
  for (size_t i = 0; i < move->n_facts; i++)
    VEC_PUSH (&beam->offered_facts, move->facts[i]);
  sort_items (beam->offered_facts.items + offer.first_fact, offer.n_facts,
              sizeof (struct beam_fact), compare_facts);
  for (size_t i = 0; i < move->n_credits; i++)
    if (move->credits[i].amount != 0)
      VEC_PUSH (&beam->offered_credits, move->credits[i]);
  offer.n_credits = beam->offered_credits.n - offer.first_credit;
  VEC_PUSH (&beam->offers, offer);
}

static int
compare_offers (const void *left, const void *right)
{
  const struct offer *a = left, *b = right;
  return a->cost != b->cost ? COMPARE (a->cost, b->cost)
                            : COMPARE (a->number, b->number);
}

/* Append to the next generation's facts those of OFFER and of its state
   that are still of use.  */
static void
merge_facts (struct beam *beam, const struct offer *offer)
{
  const struct state *from = &beam->now.states.items[offer->state];
  const struct beam_fact *old = beam->now.facts.items + from->first_fact;
  const struct beam_fact *added
      = beam->offered_facts.items + offer->first_fact;
  const struct beam_fact *old_end = old + from->n_facts;
  const struct beam_fact *added_end = added + offer->n_facts;

  VEC_RESERVE (&beam->next.facts,
               beam->next.facts.n + from->n_facts + offer->n_facts);
  while (old < old_end || added < added_end)
    {
      bool old_first = added == added_end
                       || (old < old_end && old->variable < added->variable);
      struct beam_fact fact = old_first ? *old++ : *added++;
      if (beam->last_use[fact.variable] > beam->step)
        beam->next.facts.items[beam->next.facts.n++] = fact;
    }
}

/* Return the state of the next generation with the facts of STATE, or NULL. */
static struct state *
find_twin (struct beam *beam, const struct state *state)
{
  const struct beam_fact *facts = beam->next.facts.items;
  for (size_t i = 0; i < beam->next.states.n; i++)
    {
      struct state *other = &beam->next.states.items[i];
      if (other->n_facts == state->n_facts
          && memcmp (facts + other->first_fact, facts + state->first_fact,
                     state->n_facts * sizeof *facts)
                 == 0)
        return other;
    }
  return NULL;
}

/* Return the list of the credits of OFFER's state and of OFFER.  */
static size_t
extend_deltas (struct beam *beam, const struct offer *offer)
{
  size_t last = beam->now.states.items[offer->state].deltas;
  for (size_t i = 0; i < offer->n_credits; i++)
    {
      struct count_delta entry
          = { beam->offered_credits.items[offer->first_credit + i], last };
      last = beam->deltas.n;
      VEC_PUSH (&beam->deltas, entry);
    }
  return last;
}

/* Return whether the lists of credits FIRST and SECOND add up alike.  */
static bool
same_totals (const struct beam *beam, size_t first, size_t second)
{
  struct u64_map difference = { 0 };
  while (first != second)
    {
      size_t *later = first > second ? &first : &second;
      const struct count_delta *entry = &beam->deltas.items[*later];
      uint64_t amount = entry->credit.amount;
      *u64_map_at (&difference, entry->credit.account)
          += later == &first ? amount : -amount;
      *later = entry->previous;
    }
  bool same = true;
  for (size_t i = 0; i < difference.pairs.n; i++)
    same &= difference.pairs.entries[i].value == 0;
  u64_map_fini (&difference);
  return same;
}

/* Make a state of OFFER, which is no cheaper than any before it.  */
static void
accept_offer (struct beam *beam, const struct offer *offer)
{
  struct state state = { .cost = offer->cost,
                         .doubts = offer->doubts,
                         .first_fact = beam->next.facts.n };
  merge_facts (beam, offer);
  state.n_facts = beam->next.facts.n - state.first_fact;

  struct state *twin = find_twin (beam, &state);
  if (!twin)
    {
      state.deltas = extend_deltas (beam, offer);
      VEC_PUSH (&beam->next.states, state);
      return;
    }
  beam->next.facts.n = state.first_fact;
  if (state.cost - twin->cost > beam->tie_margin)
    return;

  size_t n_entries = beam->deltas.n;
  if ((state.doubts & BEAM_DOUBT_TIE)
      || !same_totals (beam, twin->deltas, extend_deltas (beam, offer)))
    twin->doubts |= BEAM_DOUBT_TIE;
  beam->deltas.n = n_entries;
}

/* Return whether every state has FACT.  */
static bool
is_agreed (const struct beam *beam, struct beam_fact fact)
{
  for (size_t i = beam->now.states.n; i-- > 1;)
    if (beam_value (beam, i, fact.variable) != fact.value)
      return false;
  return true;
}

/* Move the facts that every state has to BEAM's agreed ones.  */
static void
extract_agreed (struct beam *beam)
{
  struct beam_fact *facts = beam->now.facts.items;
  const struct state *best = &beam->now.states.items[0];
  bool found = false;
  for (size_t i = best->first_fact; i < best->first_fact + best->n_facts; i++)
    if (is_agreed (beam, facts[i]))
      {
        beam->agreed[facts[i].variable] = facts[i].value;
        found = true;
      }
  for (size_t i = 0; found && i < beam->now.states.n; i++)
    {
      struct state *state = &beam->now.states.items[i];
      struct beam_fact *own = facts + state->first_fact;
      size_t kept = 0;
      for (size_t j = 0; j < state->n_facts; j++)
        if (beam->agreed[own[j].variable] == BEAM_UNSET)
          own[kept++] = own[j];
      state->n_facts = kept;
    }
}

bool
beam_advance (struct beam *beam)
{
  VEC_SORT (&beam->offers, compare_offers);
  beam->next.states.n = beam->next.facts.n = 0;
  for (size_t i = 0; i < beam->offers.n; i++)
    {
      const struct offer *offer = &beam->offers.items[i];
      if (beam->next.states.n == BEAM_WIDTH
          || offer->cost > beam->offers.items[0].cost + BEAM_MARGIN)
        break;
      accept_offer (beam, offer);
    }

  struct generation spent = beam->now;
  beam->now = beam->next;
  beam->next = spent;
  beam->offers.n = beam->offered_facts.n = beam->offered_credits.n = 0;
  beam->step++;
  if (beam->now.states.n == 0)
    return false;
  extract_agreed (beam);
  return true;
}

unsigned
beam_result (const struct beam *beam, uint64_t *totals)
{
  const struct state *best = &beam->now.states.items[0];
  for (size_t i = best->deltas; i != 0; i = beam->deltas.items[i].previous)
    {
      const struct beam_credit *credit = &beam->deltas.items[i].credit;
      totals[credit->account] += credit->amount;
    }
  return best->doubts;
}
