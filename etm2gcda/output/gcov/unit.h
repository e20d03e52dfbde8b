/* The coverage of one compilation unit.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_UNIT_H
#define ETM2GCDA_OUTPUT_GCOV_UNIT_H

#include "etm2gcda/output/gcov/body.h"

struct unit_summary
{
  /* Lines that are left out since the trace does not tell whether they ran. */
  size_t n_undecided;
  bool has_estimates;
};

/* Add to CONTEXT's tally the functions of its unit, which is one of SOURCE's
   and has its rows and scopes loaded.  CONTEXT's BY_GCC and CODE_LINES need
   not be set.  */
struct unit_summary unit_count (struct body_context context,
                                const struct source_image *source);

#endif
