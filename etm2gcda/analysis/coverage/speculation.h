/* The markers that are passed whether or not their statement runs.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_SPECULATION_H
#define ETM2GCDA_ANALYSIS_COVERAGE_SPECULATION_H

#include "etm2gcda/analysis/coverage/marker-list.h"
#include "etm2gcda/arch/effects.h"

/* Set IS_SPECULATED in such markers of BLOCK.  Call marker_labels_place for
   BLOCK first.  */
void speculation_find (struct marker_list *list, size_t block);

static inline bool
insn_depends_on_flags (const struct cfg_insn *at)
{
  return effects_depend_on_flags (&at->insn, at->isa);
}

/* Return whether BLOCK of GRAPH acts on some condition without a branch.  */
bool speculation_uses_flags (const struct cfg *graph,
                             const struct cfg_block *block);

#endif
