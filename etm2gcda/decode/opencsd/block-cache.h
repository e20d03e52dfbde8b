/* Cut OpenCSD's ranges into the ranges of a profile, by our own classifier. */

#ifndef ETM2GCDA_DECODE_OPENCSD_BLOCK_CACHE_H
#define ETM2GCDA_DECODE_OPENCSD_BLOCK_CACHE_H

#include "etm2gcda/image/address-space.h"
#include "gcov-io/support/pair-map.h"

/* Instructions in a row, in one mapping, of which only the last may be a
   branch or a barrier.  */
struct piece
{
  const struct image *image;
  uint64_t start, end; /* Load addresses.  */
  uint64_t bias;
  uint32_t n_insns;
  enum isa isa;
  bool has_undefined; /* An instruction before the last is A64's UDF.  */
  /* The last cannot fail its condition.  In T32 that takes enough instructions
     before it to see that no IT governs it.  */
  bool last_must_run;
  struct insn last; /* Its target is a load address.  */
};

/* A cache of pieces.  All zeros is an empty one.  */
struct pieces
{
  VEC (struct piece) all;
  struct pair_map index;  /* Start, and the rest of the key -> 1 + number.  */
  struct pair_map spaces; /* Address of a space and 0 -> 1 + its number.  */
  const struct address_space *latest_space;
  uint64_t latest_number;
};

void pieces_fini (struct pieces *pieces);

/* Return the longest piece of ISA in SPACE that begins at START and does not
   pass END, or NULL if START has no instruction.  It lasts until the next
   call, and its place in PIECES->all for ever.  */
const struct piece *pieces_find (struct pieces *pieces,
                                 const struct address_space *space,
                                 enum isa isa, uint64_t start, uint64_t end);

#endif
