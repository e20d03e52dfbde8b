/* Where the indirect calls of the side build went.  */

#ifndef ETM2GCDA_ANALYSIS_ARCS_CALL_TARGETS_H
#define ETM2GCDA_ANALYSIS_ARCS_CALL_TARGETS_H

#include "etm2gcda/analysis/arcs/carry.h"

/* The indirect call at EVENT of CALLER went COUNT times to CALLEE; or, if that
   is NULL, to the function at LINK_ADDR.  */
struct found_target
{
  const struct side_graph *caller, *callee;
  size_t event;
  uint64_t link_addr;
  double count;
  bool is_unseen; /* The callee was inlined, and left no sign of how it ran. */
};

typedef VEC (struct found_target) found_targets;

/* Append to TARGETS those of the indirect calls that COUNTS has.  They were
   carried from code of the image that PART is of.  */
void call_targets_find (found_targets *targets,
                        const struct carried_counts *counts,
                        const struct image_profile *part);

#endif
