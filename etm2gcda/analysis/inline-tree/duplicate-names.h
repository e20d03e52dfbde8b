/* Compilers find a function's profile by its name, which static functions of
   different units may share.  */

#ifndef ETM2GCDA_ANALYSIS_INLINE_TREE_DUPLICATE_NAMES_H
#define ETM2GCDA_ANALYSIS_INLINE_TREE_DUPLICATE_NAMES_H

#include "etm2gcda/analysis/inline-tree/tree.h"
#include "gcov-io/support/diag.h"

struct ranked_function
{
  const struct tree_function *function;
  uint64_t weight;   /* The tree_body_weight of its body.  */
  unsigned rank;     /* How many functions of the same name are hotter.  */
  bool is_duplicate; /* True if another function has the same name.  */
};

typedef VEC (struct ranked_function) ranked_functions;

/* Fill the empty RANKED with the functions of TREE that have a body, by name
   and then by rank.  */
void duplicate_names_rank (ranked_functions *ranked, const struct tree *tree);

/* Tell the user of OPTION, whose format has one profile for a name, which
   counts of RANKED are lost by that.  REMEDY ends the sentence.  */
void duplicate_names_report (const ranked_functions *ranked,
                             const char *option, const char *remedy,
                             struct diag *diag);

#endif
