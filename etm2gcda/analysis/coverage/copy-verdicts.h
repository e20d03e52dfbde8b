/* How often each statement of one copy of a function ran, and how sure that
   is.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_COPY_VERDICTS_H
#define ETM2GCDA_ANALYSIS_COVERAGE_COPY_VERDICTS_H

#include "etm2gcda/analysis/coverage/function-copy.h"

struct copy_verdicts
{
  struct evidence *evidence; /* One for each statement.  */
  /* The verdict on each arc of the syntax.  That of a link has only a
     count.  */
  struct verdict *of;
};

/* Work out the VERDICTS on COPY, which has syntax.  */
void copy_verdicts_init (struct copy_verdicts *verdicts,
                         const struct function_copy *copy);
void copy_verdicts_fini (struct copy_verdicts *verdicts);

#endif
