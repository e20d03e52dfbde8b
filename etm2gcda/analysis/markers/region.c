/* Searching near a block.  */

#include "config.h"

#include "etm2gcda/analysis/markers/region.h"

bool
region_has (const struct region *region, size_t block)
{
  for (size_t i = 0; i < region->n; i++)
    if (region->blocks[i] == block)
      return true;
  return false;
}

static void
region_add (struct region *region, size_t block)
{
  if (block != CFG_NOWHERE && region->n < REGION_BLOCKS
      && !region_has (region, block))
    region->blocks[region->n++] = block;
}

void
region_add_successors (struct region *region, const struct code_map *map,
                       size_t block)
{
  const struct cfg_block *code = &map->graph.blocks.items[block];
  for (size_t i = 0; i < code->n_arcs; i++)
    region_add (region, map->graph.arcs.items[code->first_arc + i].to);
}

/* Add to REGION the blocks that lead to those from its index FIRST.  */
static void
extend_backwards (struct region *region, const struct code_map *map,
                  size_t first)
{
  for (size_t i = first; i < region->n; i++)
    for (size_t a = 0; a < code_map_n_arrivals (map, region->blocks[i]); a++)
      region_add (region, code_map_arrival (map, region->blocks[i], a)->from);
}

struct region
region_loop (const struct code_map *map, size_t header)
{
  struct region loop = { { header }, 1 };
  for (size_t a = 0; a < code_map_n_arrivals (map, header); a++)
    {
      /* A latch can be reached only through the header.  */
      struct region wider = loop;
      region_add (&wider, code_map_arrival (map, header, a)->from);
      extend_backwards (&wider, map, loop.n);
      if (wider.n < REGION_BLOCKS
          && (header == map->graph.entry
              || !region_has (&wider, map->graph.entry)))
        loop = wider;
    }
  return loop;
}

bool
region_in_plain_loop (const struct code_map *map, size_t block,
                      uint64_t *count)
{
  const struct cfg_block *blocks = map->graph.blocks.items;
  struct region before = { { block }, 1 }, after = before;
  extend_backwards (&before, map, 0);
  bool returns = false;
  uint64_t largest = 0;
  for (size_t i = 0; i < after.n; i++)
    {
      const struct cfg_block *code = &blocks[after.blocks[i]];
      if (code->ends == CFG_END_CALL || !region_has (&before, after.blocks[i]))
        continue;
      largest = MAX (largest, code->count);
      for (size_t a = 0; a < code->n_arcs; a++)
        returns |= map->graph.arcs.items[code->first_arc + a].to == block;
      region_add_successors (&after, map, after.blocks[i]);
    }
  if (returns)
    *count = largest;
  return returns;
}
