/* Cut OpenCSD's ranges into blocks with the shared scanner, and keep those. */

#ifndef ETM2GCDA_DECODE_OPENCSD_BLOCK_CACHE_H
#define ETM2GCDA_DECODE_OPENCSD_BLOCK_CACHE_H

#include "etm2gcda/arch/block.h"
#include "etm2gcda/image/address-space.h"
#include "gcov-io/support/maps.h"

/* Instructions in a row, in one mapping, of which only the last may be a
   branch or a barrier.  */
struct cached_block
{
  size_t number; /* Its index in the cache.  */
  const struct image *image;
  uint64_t start, end; /* These are load addresses.  */
  uint64_t bias;       /* A load address less this is a link address.  */
  /* If LAST is a direct branch, this is its target as a profile has it.  */
  uint64_t link_target;
  uint32_t n_insns;
  enum isa isa;
  bool has_undefined; /* One of the instructions is A64's UDF.  */
  bool is_passed;     /* LAST is a branch, and the range went on after it.  */
  bool may_fall_through; /* LAST can have an N atom.  */
  struct insn last;      /* Its target is a load address.  */
};

/* A recent result of block_cache_find, with its arguments.  */
struct recent_block
{
  const struct address_space *space;
  uint64_t start, end;
  const struct cached_block *block;
};

enum
{
  RECENT_BLOCK_BITS = 14,
  N_RECENT_BLOCKS = 1 << RECENT_BLOCK_BITS
};

/* All zeros is an empty cache.  */
struct block_cache
{
  VEC (struct cached_block *) all;
  /* A start, and a word with the other arguments, lead to an index in ALL.  */
  struct index_map index_of;
  struct index_map number_of_space; /* The key is the space's pointer.  */
  struct recent_block recent[N_RECENT_BLOCKS];
};

/* Release CACHE's memory, and leave it empty.  */
void block_cache_fini (struct block_cache *cache);

/* Act as block_cache_find, but without CACHE's recent results.  */
const struct cached_block *
block_cache_look_up (struct block_cache *cache,
                     const struct address_space *space, enum isa isa,
                     uint64_t start, uint64_t end);

/* Return the longest block of ISA in SPACE that begins at START and does not
   pass END, or NULL if no instruction fits.  It lasts as long as CACHE.  */
static inline const struct cached_block *
block_cache_find (struct block_cache *cache, const struct address_space *space,
                  enum isa isa, uint64_t start, uint64_t end)
{
  const uint64_t golden_ratio = UINT64_C (0x9e3779b97f4a7c15);
  struct recent_block *recent = &cache->recent[(start + 3 * end) * golden_ratio
                                               >> (64 - RECENT_BLOCK_BITS)];
  if (recent->start != start || recent->end != end || recent->space != space
      || !recent->block || recent->block->isa != isa)
    *recent = (struct recent_block){
      space, start, end, block_cache_look_up (cache, space, isa, start, end)
    };
  return recent->block;
}

/* Return the link address of the last instruction of BLOCK.  */
static inline uint64_t
cached_block_last_addr (const struct cached_block *block)
{
  return block->end - block->last.size - block->bias;
}

/* Return what a profile has as the target of a branch from BLOCK to the load
   address TARGET of SPACE.  */
uint64_t cached_block_link_target (const struct cached_block *block,
                                   const struct address_space *space,
                                   uint64_t target);

#endif
