/* One count for each location of a body.

   GCC gives a block the largest count among the locations of its statements.
   So a location that lies in several blocks cannot be right for all of them:

       for (i = 0; i < 1000; i++)
         {
           if (i % 5 == 0) on_fifth ();     <- 1,000 tests, but 200 calls

   Its largest count is often the worst choice, as it says that the test always
   holds.  Test: etm2gcda.fdo/gcc-reads.sh.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_LINE_COUNTS_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_LINE_COUNTS_H

#include "etm2gcda/analysis/inline-tree/tree.h"

struct line_count
{
  struct tree_location location;
  uint64_t count;
};

typedef VEC (struct line_count) line_counts;

/* Fill the empty LINES, in order, with the largest counts of the tidy BODY. */
void line_counts_largest (line_counts *lines, const struct tree_body *body);

/* What a release of GCC makes of a count of 0.  */
enum lines_zero
{
  /* GCC up to 12 divides by zero in vect_do_peeling if it vectorises a loop
     with such a block.  Lines that may be in one get a small count.  */
  LINES_ZERO_BREAKS_LOOPS,
  LINES_ZERO_IS_READ,
  /* GCC 16 guesses a count instead, so hot bodies have 1 for "never".  */
  LINES_ZERO_IS_UNKNOWN
};

/* Fill the empty LINES, in order, with the counts of the tidy BODY from which
   GCC infers the most.  ZERO says which release that is.  */
void line_counts_for_gcc (line_counts *lines, const struct tree_body *body,
                          enum lines_zero zero);

#endif
