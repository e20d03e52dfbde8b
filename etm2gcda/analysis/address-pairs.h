/* A profile as pairs of addresses, for the tools that read the binary
   themselves: create_gcov, create_llvm_prof and BOLT.  */

#ifndef ETM2GCDA_ANALYSIS_ADDRESS_PAIRS_H
#define ETM2GCDA_ANALYSIS_ADDRESS_PAIRS_H

#include "etm2gcda/profile/profile.h"

/* Each map is sorted, and gives a count for two link addresses.  */
struct address_pairs
{
  /* The first and the last instruction of code that ran in a row.  */
  struct pair_map ranges;
  /* The source and the target of a taken branch.  Either is PROFILE_OUTSIDE if
     it is not in the image.  So is the target of a traced return.  */
  struct pair_map branches;
  /* The first key is a sampled instruction, and the second is 0.  Only samples
     that could not be made into ranges are here.  */
  struct pair_map hits;
};

enum address_ranges
{
  /* A traced range ends at each branch, taken or not, as in simpleperf.  */
  RANGES_BY_BLOCK,
  /* A range goes on past calls and past branches that were not taken.  BOLT
     counts the arc from a block to the next only where one range covers
     both.  */
  RANGES_JOINED
};

/* Make the PAIRS of PART.  Branch stacks are given as they were recorded.  */
void address_pairs_init (struct address_pairs *pairs,
                         const struct image_profile *part,
                         enum address_ranges style);
void address_pairs_fini (struct address_pairs *pairs);

#endif
