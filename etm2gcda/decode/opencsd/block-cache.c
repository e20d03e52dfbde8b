/* Cut OpenCSD's ranges into blocks with the shared scanner, and keep those. */

#include "config.h"

#include "etm2gcda/decode/opencsd/block-cache.h"

#include "etm2gcda/decode/code.h"
#include "etm2gcda/profile/profile.h"

enum
{
  /* The second key holds a length, then an ISA, then a space's number.  */
  LENGTH_BITS = 30,
  ISA_BITS = 2
};

void
block_cache_fini (struct block_cache *cache)
{
  for (size_t i = 0; i < cache->all.n; i++)
    free (cache->all.items[i]);
  VEC_FINI (&cache->all);
  index_map_fini (&cache->index_of);
  index_map_fini (&cache->number_of_space);
  memset (cache->recent, 0, sizeof cache->recent);
}

uint64_t
cached_block_link_target (const struct cached_block *block,
                          const struct address_space *space, uint64_t target)
{
  const struct mapping *to = address_space_find (space, target);
  return to && to->image == block->image ? target - to->bias : PROFILE_OUTSIDE;
}

/* Return the block of at most LENGTH bytes at START; it may be empty.  OpenCSD
   has already ended its range at a WFI or a fence that has an atom.  */
static struct cached_block
scan (const struct address_space *space, enum isa isa, uint64_t start,
      uint64_t length)
{
  const struct mapping *mapping;
  struct code_window code = code_at (space, isa, start, &mapping);
  if (!code.bytes)
    return (struct cached_block){ 0 };
  code.size = MIN (code.size, length);

  struct block block = block_scan (&code, 0);
  bool has_undefined = block.end == BLOCK_UNDEFINED;
  if (has_undefined)
    block = block_scan (&code, BLOCK_PASS_UNDEFINED);
  struct cached_block cached
      = { .image = mapping->image,
          .start = start,
          .end = start + block.size,
          .bias = mapping->bias,
          .n_insns = block.n_insns,
          .isa = isa,
          .has_undefined = has_undefined,
          .is_passed = block.size < length && insn_is_branch (&block.last),
          .may_fall_through = block.may_fall_through,
          .last = block.last };
  if (block.end == BLOCK_DIRECT)
    cached.link_target
        = cached_block_link_target (&cached, space, block.last.target);
  return cached;
}

const struct cached_block *
block_cache_look_up (struct block_cache *cache,
                     const struct address_space *space, enum isa isa,
                     uint64_t start, uint64_t end)
{
  uint64_t length = MIN (end - start, (UINT64_C (1) << LENGTH_BITS) - 1);
  uint64_t space_number
      = index_map_intern (&cache->number_of_space, pointer_key (space),
                          cache->number_of_space.pairs.n);
  size_t index = index_map_intern_pair (
      &cache->index_of, start,
      (space_number << ISA_BITS | isa) << LENGTH_BITS | length, cache->all.n);
  if (index == cache->all.n)
    {
      struct cached_block *block = xmalloc (sizeof *block);
      *block = scan (space, isa, start, length);
      block->number = index;
      VEC_PUSH (&cache->all, block);
    }
  return cache->all.items[index]->n_insns ? cache->all.items[index] : NULL;
}
