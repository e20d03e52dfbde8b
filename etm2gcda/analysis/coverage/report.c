/* The coverage model.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/report.h"

void
report_function_fini (struct report_function *function)
{
  VEC_FINI (&function->lines);
  VEC_FINI (&function->ways);
}

void
report_fini (struct report *report)
{
  for (size_t i = 0; i < report->functions.n; i++)
    report_function_fini (&report->functions.items[i]);
  VEC_FINI (&report->functions);
}
