/* Counts that must balance, worked out from incomplete and partly wrong
   observations of them.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COUNT_SOLVER_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COUNT_SOLVER_H

#include <stdbool.h>
#include <stdint.h>

#include "gcov-io/support/vec.h"

/* A flow is an unknown count, and has a number.  This one is always 0.  */
enum
{
  FLOW_ZERO
};

struct balance_sum
{
  uint32_t total, parts[2];
};

/* Two flows are equal; or, unless IS_SURE, they most likely are.  */
struct balance_tie
{
  uint32_t flows[2];
  bool is_sure;
};

struct balance_rules
{
  uint32_t n_flows;
  VEC (struct balance_sum) sums;
  VEC (struct balance_tie) ties;
};

/* From this weight on, the votes for a count are believed even against the
   rules.  Lighter ones settle only what the rules leave open.  */
enum
{
  BALANCE_FIRM = 8
};

/* A vote that FLOW is COUNT.  */
struct balance_vote
{
  uint32_t flow;
  /* Unless this is FLOW_ZERO, the vote is void if COUNT is not 0 and reaches
     that flow's count.  */
  uint32_t ceiling;
  uint64_t count, weight;
};

#define BALANCE_UNKNOWN UINT64_MAX

/* Return the count of each of the flows of RULES, or BALANCE_UNKNOWN, in an
   array that the caller frees.  The N_VOTES VOTES are used up.  */
uint64_t *balance_solve (const struct balance_rules *rules,
                         struct balance_vote *votes, size_t n_votes);

#endif
