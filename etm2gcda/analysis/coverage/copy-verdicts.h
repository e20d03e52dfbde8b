/* How often each statement of one copy of a function ran, and how sure that
   is.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COPY_VERDICTS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COPY_VERDICTS_H

#include "etm2gcda/analysis/coverage/evidence.h"

/* The copies of one function in one body, taken together.  */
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
  /* By the verdicts on its callers, its inlined copies ran at least and at
     most so often.  */
  bool has_callers;
  uint64_t least_calls, most_calls;
};

struct copy_verdicts
{
  struct evidence *evidence; /* One for each statement.  */
  /* One for each arc of the syntax.  A link has only its count.  */
  struct verdict *of;
};

/* Return a copy of FUNCTION, with SYNTAX and without observations.  */
struct function_copy function_copy_of (const struct source_files *files,
                                       const struct source_function *function,
                                       const struct function_syntax *syntax);

/* Work out the VERDICTS on COPY, which has syntax.  */
void copy_verdicts_init (struct copy_verdicts *verdicts,
                         const struct function_copy *copy);
void copy_verdicts_fini (struct copy_verdicts *verdicts);

/* Return whether STATEMENT of COPY is, as far as can be told, a macro.  */
bool function_copy_is_macro (const struct function_copy *copy,
                             const struct statement_syntax *statement);

#endif
