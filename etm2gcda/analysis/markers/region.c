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
region_add_successors (struct region *region, const struct cfg *graph,
                       size_t block)
{
  const struct cfg_block *code = &graph->blocks.items[block];
  for (size_t i = 0; i < code->n_arcs; i++)
    region_add (region, cfg_succ (graph, code, i)->to);
}

/* Add to REGION the blocks that lead to its blocks from index FIRST on.  */
static void
extend_backwards (struct region *region, const struct cfg *graph, size_t first)
{
  for (size_t i = first; i < region->n; i++)
    {
      const struct cfg_block *code = &graph->blocks.items[region->blocks[i]];
      for (size_t a = 0; a < code->n_preds; a++)
        region_add (region, cfg_pred (graph, code, a)->from);
    }
}

struct region
region_loop (const struct cfg *graph, size_t header)
{
  struct region loop = { { header }, 1 };
  const struct cfg_block *code = &graph->blocks.items[header];
  for (size_t a = 0; a < code->n_preds; a++)
    {
      /* A latch can be reached only through the header.  */
      struct region wider = loop;
      region_add (&wider, cfg_pred (graph, code, a)->from);
      extend_backwards (&wider, graph, loop.n);
      if (wider.n < REGION_BLOCKS
          && (header == graph->entry || !region_has (&wider, graph->entry)))
        loop = wider;
    }
  return loop;
}

bool
region_in_plain_loop (const struct cfg *graph, size_t block, uint64_t *count)
{
  const struct cfg_block *blocks = graph->blocks.items;
  struct region before = { { block }, 1 }, after = before;
  extend_backwards (&before, graph, 0);
  bool returns = false;
  uint64_t largest = 0;
  for (size_t i = 0; i < after.n; i++)
    {
      const struct cfg_block *code = &blocks[after.blocks[i]];
      if (code->ends == CFG_END_CALL || !region_has (&before, after.blocks[i]))
        continue;
      largest = MAX (largest, code->count);
      for (size_t a = 0; a < code->n_arcs; a++)
        returns |= cfg_succ (graph, code, a)->to == block;
      region_add_successors (&after, graph, after.blocks[i]);
    }
  if (returns)
    *count = largest;
  return returns;
}
