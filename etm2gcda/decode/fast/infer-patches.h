/* Find from the trace which of its patch sites a kernel has patched.  Where a
   segment contradicts an image that has such sites, the groups that the walk
   has just passed are tried the other way round.  What lets the walk go
   furthest is kept, if the whole job then goes further too.  */

#ifndef ETM2GCDA_DECODE_FAST_INFER_PATCHES_H
#define ETM2GCDA_DECODE_FAST_INFER_PATCHES_H

#include "etm2gcda/decode/fast/job.h"

/* What one engine has found.  It starts as all zeros.  */
struct patch_search
{
  const struct patching *best;
  /* These are owned, and last until the end: a graph may refer to any.  */
  VEC (struct patching *) tried;
  VEC (struct patch_sites *) sites; /* One for each image that was blamed.  */
  /* How many jobs in a row have had contradictions that nothing explained.  */
  unsigned n_fruitless;
};

void patch_search_fini (struct patch_search *search);

/* JOB has run with SEARCH's best patching, and inherits BEFORE.  If another
   explains its contradictions, make that the best and return true.  */
bool infer_patches (struct patch_search *search, const struct job *job,
                    struct job_tools *tools,
                    const struct job_handover *before);

#endif
