/* A beam search for the cheapest way to give values to variables.

   The search goes in steps.  At each, the caller offers moves from each
   state, and the cheap ones become the next states.  A variable is forgotten
   after its last use, and states that then agree are merged, so choices far
   apart do not multiply.  */

#ifndef ETM2GCDA_ANALYSIS_NOTES_BEAM_H
#define ETM2GCDA_ANALYSIS_NOTES_BEAM_H

#include <stdbool.h>
#include <stdint.h>

#include "gcov-io/support/vec.h"

#define BEAM_UNSET UINT32_MAX

enum
{
  /* A state that costs this much more than the best one is dropped.  It must
     exceed COST_GIVE_UP and one foreign line, or no state could leave out code
     that never ran.  */
  BEAM_MARGIN = 30,
  /* This doubt is set if two best matches give different counts.  The other
     bits are the caller's.  */
  BEAM_DOUBT_TIE = 1
};

/* A state has given VALUE to VARIABLE.  */
struct beam_fact
{
  uint32_t variable, value;
};

/* A move adds AMOUNT to the count whose index is ACCOUNT.  The result of a
   search is the total of each count.  */
struct beam_credit
{
  uint32_t account;
  uint64_t amount;
};

struct beam_move
{
  unsigned cost;
  /* Bits for what the move assumes.  A state has the doubts of all the moves
     that led to it.  */
  unsigned doubts;
  /* The values that the move gives to variables which have none yet.  */
  const struct beam_fact *facts;
  size_t n_facts;
  const struct beam_credit *credits;
  size_t n_credits;
};

struct beam;

/* Start with one state, in which nothing has a value.  LAST_USE, which is
   borrowed, gives for each of the N_VARIABLES the last step that needs it.
   Matches whose costs differ by TIE_MARGIN or less count as equally cheap.  */
struct beam *beam_new (const uint32_t *last_use, size_t n_variables,
                       unsigned tie_margin);
void beam_free (struct beam *beam);

size_t beam_n_states (const struct beam *beam);

/* Return the value of VARIABLE in STATE, or BEAM_UNSET.  */
uint32_t beam_value (const struct beam *beam, size_t state, uint32_t variable);

/* Offer a copy of MOVE from STATE.  Among equals, the first offer wins.  */
void beam_offer (struct beam *beam, size_t state,
                 const struct beam_move *move);

/* End a step; the first is number 0.  Return false if no state is left.  */
bool beam_advance (struct beam *beam);

/* Add the credits of the cheapest state to TOTALS, and return its doubts.  */
unsigned beam_result (const struct beam *beam, uint64_t *totals);

#endif
