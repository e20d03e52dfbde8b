/* The code that ran in a straight line between two records of a Micro Trace
   Buffer.  */

#ifndef ETM2GCDA_DECODE_MTB_RUN_H
#define ETM2GCDA_DECODE_MTB_RUN_H

#include "etm2gcda/arch/block.h"
#include "etm2gcda/decode/contradiction.h"
#include "etm2gcda/image/address-space.h"

/* Instructions in a row, of which only the last may be a branch or a
   barrier.  */
struct mtb_block
{
  const struct image *image;
  uint64_t start, end; /* These are load addresses.  */
  uint64_t bias;       /* A load address less this is a link address.  */
  struct block scanned;
};

/* Return the link address of the last instruction of BLOCK.  */
static inline uint64_t
mtb_block_last_addr (const struct mtb_block *block)
{
  return block->end - block->scanned.last.size - block->bias;
}

typedef VEC (struct mtb_block) mtb_block_vec;

/* How the code at some address leads to the source of a record.  */
struct mtb_run
{
  enum contradiction contradiction; /* If this is set, it cannot.  */
  /* The image that it starts in, or NULL if there is no code at its start.  */
  const struct image *image;
  size_t first_block, n_blocks; /* Its blocks, in the vector that got them.  */
  struct insn last; /* Its last instruction; zeros if it has none.  */
};

/* Return the run in SPACE from the load address START to SOURCE, with no
   branch taken on the way.  If IS_EXCEPTION it stops before SOURCE, and else
   includes the instruction there.  If the run is possible, append its blocks
   to BLOCKS.  */
struct mtb_run mtb_run_scan (const struct address_space *space, uint32_t start,
                             uint32_t source, bool is_exception,
                             mtb_block_vec *blocks);

/* Return whether a run that ends in the instruction LAST, at the load address
   SOURCE, can have made a record that leads to DESTINATION.  */
bool mtb_run_may_lead_to (const struct insn *last, uint32_t source,
                          uint32_t destination);

#endif
