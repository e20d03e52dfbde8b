/* Ranking the functions of a profile.  A function is a symbol, so it has the
   code that was inlined into it, and not that of its callees.  */

#ifndef ETM2GCDA_ANALYSIS_HOT_FUNCTIONS_H
#define ETM2GCDA_ANALYSIS_HOT_FUNCTIONS_H

#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/source.h"

struct hot_function
{
  const struct image_profile *part;
  const char *name; /* NULL stands for all of PART's code that has no name.  */
  uint64_t link_addr; /* The first of its addresses that has a weight.  */
  /* Its traced instructions, or the weight of its samples.  */
  uint64_t weight;
};

struct hot_functions
{
  VEC (struct hot_function) all; /* The heaviest first.  */
  uint64_t total;                /* The sum of all the weights.  */
};

/* Rank the functions of the sealed PROFILE by the samples of EVENT or, if that
   is NULL, by traced instructions.  SOURCES names the local functions of a
   stripped image.  The caller releases the result's vector.  */
struct hot_functions hot_functions_rank (const struct profile *profile,
                                         struct source_set *sources,
                                         const struct sample_event *event);

/* Return the out-of-line scope of PART that has LINK_ADDR, or NULL.  */
const struct source_scope *
hot_functions_scope (struct source_set *sources,
                     const struct image_profile *part, uint64_t link_addr);

#endif
