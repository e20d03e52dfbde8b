/* What is estimated at one time: the copies of one function in one body.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_FUNCTION_COPY_H
#define ETM2GCDA_ANALYSIS_COVERAGE_FUNCTION_COPY_H

#include "etm2gcda/analysis/coverage/evidence.h"

struct function_copy
{
  const struct source_files *files;
  const struct function_syntax *syntax; /* NULL without usable source.  */
  size_t function;                      /* Its index in the report.  */
  bool is_template; /* It is an instance of a template, or a member of one.  */
  bool returns_void; /* In the source it returns nothing.  */
  /* Its observations, as evidence_sort leaves them.  */
  const struct observation *observations;
  size_t n_observations;
  /* The direct calls that ran anywhere in its body, inlined or not.  The code
     of one may stand for those of other statements and functions too.  */
  const struct observation *const *calls_made;
  size_t n_calls_made;
  /* If HAS_CALLERS, the verdicts on its callers say that its inlined copies
     ran from LEAST_CALLS to MOST_CALLS times.  */
  bool has_callers;
  uint64_t least_calls, most_calls;
};

/* Return a copy of FUNCTION, with SYNTAX and without observations.  */
struct function_copy function_copy_of (const struct source_files *files,
                                       const struct source_function *function,
                                       const struct function_syntax *syntax);

/* Return whether STATEMENT of COPY is, as far as can be told, a macro.  */
bool function_copy_is_macro (const struct function_copy *copy,
                             const struct statement_syntax *statement);

#endif
