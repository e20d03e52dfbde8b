/* The coverage of optimised bodies: what -O0 --coverage would have said of the
   same run.  doc/internals/coverage.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_ESTIMATE_H
#define ETM2GCDA_ANALYSIS_COVERAGE_ESTIMATE_H

#include "etm2gcda/analysis/coverage/copy-verdicts.h"

/* What is known of one function of the report, in the current body.  */
struct function_state
{
  struct function_copy copy;
  unsigned depth; /* The depth of its deepest frame.  */
  /* How many inlined copies it has, and how many of those have a caller with a
     verdict.  */
  size_t n_inlined, n_judged;
};

typedef VEC (struct function_state) function_states;

/* The work on some bodies of one unit.  */
struct estimator
{
  const struct body_context *context;
  /* The set of the pointers of each source_function that GCC split into a head
     and a later part.  The two are in different bodies, and make sense only
     together.  */
  const struct u64_map *split_functions;
  struct syntax_cache syntax;
  /* SEEN and STATES belong to the current body.  SPLIT_SEEN and SPLIT_STATES
     belong to the split functions of all bodies so far.  A state has the index
     of its function in the report.  */
  observations seen, split_seen;
  function_states states, split_states;
};

/* Start ESTIMATOR.  CONTEXT and SPLIT_FUNCTIONS are borrowed.  */
void estimator_init (struct estimator *estimator,
                     const struct body_context *context,
                     const struct u64_map *split_functions);
void estimator_fini (struct estimator *estimator);

/* Add BODY to the report.  Its split functions are kept for
   estimator_finish.  */
void estimator_add (struct estimator *estimator, const struct body *body);

/* Give ESTIMATOR the split functions of LATER.  INDICES is what
   unit_report_merge returned for their reports.  LATER must last as long as
   ESTIMATOR is used.  */
void estimator_merge (struct estimator *estimator,
                      const struct estimator *later, const size_t *indices);

/* After the last body, add the split functions to the report.  */
void estimator_finish (struct estimator *estimator);

#endif
