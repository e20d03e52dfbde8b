/* Fitting a tree to the way that GCC reads it.  GCC inlines before it reads
   the counts, looks them up by its own inline stacks, and optimises for speed
   whatever they call hot.  doc/internals/autofdo.md has a worked example.  */

#ifndef ETM2GCDA_ANALYSIS_AFDO_FIT_H
#define ETM2GCDA_ANALYSIS_AFDO_FIT_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "etm2gcda/profile/profile.h"
#include "etm2gcda/source/discriminator.h"

struct fit_options
{
  /* The scheme of discriminators stands for the release of GCC that will read
     the profile.  */
  enum discriminator_scheme reader;
  /* If HAS_INLINE_PERCENT, new inlining may grow the functions that ran by
     INLINE_PERCENT.  Otherwise it has the default budget.  */
  unsigned inline_percent;
  bool has_inline_percent;
};

/* The inlining that fit_tree asked for, beyond the binary's own.  */
struct fit_inlining
{
  size_t n_calls; /* How many calls of the source it inlines.  */
  double percent; /* How much it may grow the functions that ran.  */
};

/* Fit TREE, which collect_tree made from SOURCE and PART, to GCC, and set
 *INLINING.  Fail if SOURCE cannot be read.  */
bool fit_tree (struct tree *tree, struct source_image *source,
               const struct image_profile *part,
               const struct fit_options *options,
               struct fit_inlining *inlining, struct diag *diag);

/* Return the flags that the GCC READER should get beside -fauto-profile, each
   after a space.  */
const char *fit_advised_flags (enum discriminator_scheme reader);

#endif
