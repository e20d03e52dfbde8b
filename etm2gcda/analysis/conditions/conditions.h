/* Add the decisions of each function, and their coverage, to the coverage
   model.  */

#ifndef ETM2GCDA_ANALYSIS_CONDITIONS_CONDITIONS_H
#define ETM2GCDA_ANALYSIS_CONDITIONS_CONDITIONS_H

#include "etm2gcda/analysis/coverage/coverage.h"
#include "etm2gcda/analysis/image-with-dwarf.h"

/* How many outcomes are undecided, for each reason.  */
struct undecided_outcomes
{
  /* A term has lost its branch, or may have: the function is optimised, or GCC
     did not compile it.  */
  uint64_t by_code;
  /* The source is absent or has changed, or a macro hides the decision.  */
  uint64_t by_source;
  uint64_t by_paths; /* The paths through the decision are not known.  */
};

/* Give the functions of COVERAGE, the finished model of the N_IMAGES IMAGES,
   their decisions, and fill in its total of conditions and *UNDECIDED.  Fail
   if debug information cannot be read.  */
bool conditions_add (struct coverage *coverage,
                     const struct image_with_dwarf *images, size_t n_images,
                     struct undecided_outcomes *undecided, struct diag *diag);

#endif
