/* The coverage model as the .gcno and .gcda files list it.  lcov 2 adds up the
   copies of a function and of a line across units, and stops if the sums
   contradict each other, so the listing is a copy in which they do not.  */

#ifndef ETM2GCDA_OUTPUT_GCOV_LCOV_FIXUPS_H
#define ETM2GCDA_OUTPUT_GCOV_LCOV_FIXUPS_H

#include "etm2gcda/analysis/coverage/coverage.h"

/* In each source file of a listing:

   - a function's name has one first line, and a first line has one last line;
   - a function was called if and only if one of its lines ran, but for the
     first line of a lambda;
   - a line ran if and only if one of its branches did.

   Every line that is listed has the model's count.  */
struct listing
{
  VEC (struct coverage_unit) units; /* None is empty.  */
  /* The names of functions that the model lacks.  */
  struct string_table names;
};

/* Make the LISTING of COVERAGE, whose strings it borrows.  */
void listing_init (struct listing *listing, const struct coverage *coverage);
void listing_fini (struct listing *listing);

#endif
