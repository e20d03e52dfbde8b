/* Counts by block that are not in the profile yet, such as those of a segment
   that has still to prove sound.  */

#ifndef ETM2GCDA_DECODE_OPENCSD_PENDING_COUNTS_H
#define ETM2GCDA_DECODE_OPENCSD_PENDING_COUNTS_H

#include "etm2gcda/decode/opencsd/block-cache.h"
#include "etm2gcda/profile/profile.h"

/* What a segment says of one block.  */
struct block_counts
{
  const struct cached_block *block; /* NULL until the segment reaches it.  */
  uint64_t runs;
  uint64_t atoms; /* This many atoms of the trace fell in it.  */
  /* How often its last instruction, a direct branch, was taken.  */
  uint64_t taken;
  /* How often its last instruction, which is no branch, failed its
     condition.  */
  uint64_t failures;
};

/* All zeros is an empty set of counts.  */
struct pending_counts
{
  VEC (struct block_counts) blocks; /* The index is the block's number.  */
  VEC (size_t) reached;             /* These blocks have counts.  */
  /* A block's number and a target, as a profile has it, lead to a count.  The
     branches that BLOCKS count as taken are not here.  */
  struct pair_map branches;
  struct u64_map arrivals; /* The key is a load address that has no code.  */
  /* How many atoms fell in each image whose file is missing.  The key is the
     image's pointer.  */
  struct u64_map missing;
  uint64_t unmapped_atoms;
};

void pending_counts_fini (struct pending_counts *pending);

/* Give BLOCK, which has no counts in PENDING, a place there.  */
void pending_counts_add_block (struct pending_counts *pending,
                               const struct cached_block *block);

/* Return PENDING's counts of BLOCK.  They last until the next call.  */
static inline struct block_counts *
pending_counts_of (struct pending_counts *pending,
                   const struct cached_block *block)
{
  if (block->number >= pending->blocks.n
      || !pending->blocks.items[block->number].block)
    pending_counts_add_block (pending, block);
  return &pending->blocks.items[block->number];
}

/* Drop what PENDING has of IMAGE, and of addresses without code.  Return how
   many atoms IMAGE had.  */
uint64_t pending_counts_drop_image (struct pending_counts *pending,
                                    const struct image *image);

/* Add PENDING to SUM, which is quicker than to a profile.  */
void pending_counts_add (struct pending_counts *sum,
                         const struct pending_counts *pending);

/* Add PENDING to PROFILE.  HAS_CONDITIONS says that the protocol tells of each
   instruction whether it passed its condition.  */
void pending_counts_post (const struct pending_counts *pending,
                          bool has_conditions, struct profile *profile);

/* Make PENDING empty for the next segment.  */
void pending_counts_clear (struct pending_counts *pending);

#endif
