/* Sets of address ranges, and maps from addresses to what covers them.  */

#include "config.h"

#include "etm2gcda/source/address-map.h"

/* Compare two ranges, or two claims, whose first member is a range.  */
static int
compare_starts (const void *a, const void *b)
{
  const struct source_range *x = a, *y = b;
  return COMPARE (x->start, y->start);
}

void
ranges_tidy (source_ranges *ranges)
{
  if (ranges->n < 2)
    return;
  VEC_SORT (ranges, compare_starts);
  struct source_range *last = ranges->items;
  for (size_t i = 1; i < ranges->n; i++)
    if (ranges->items[i].start <= last->end)
      last->end = MAX (last->end, ranges->items[i].end);
    else
      *++last = ranges->items[i];
  ranges->n = last + 1 - ranges->items;
}

const struct source_range *
ranges_find (const source_ranges *ranges, uint64_t addr)
{
  size_t i = count_up_to (VEC_KEYS (ranges, end), addr);
  return i < ranges->n && ranges->items[i].start <= addr ? &ranges->items[i]
                                                         : NULL;
}

uint64_t
ranges_size (const source_ranges *ranges)
{
  uint64_t size = 0;
  for (size_t i = 0; i < ranges->n; i++)
    size += ranges->items[i].end - ranges->items[i].start;
  return size;
}

/* The claims that have started are kept in a binary heap, with the highest
   rank first, since inlining may nest any number of them.  */

static void
heap_push (address_map *heap, struct address_claim claim)
{
  size_t at = heap->n;
  VEC_PUSH (heap, claim);
  for (; at > 0 && heap->items[(at - 1) / 2].rank < claim.rank;
       at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = claim;
}

static void
heap_pop (address_map *heap)
{
  struct address_claim last = heap->items[--heap->n];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < heap->n; at = child)
    {
      if (child + 1 < heap->n
          && heap->items[child + 1].rank > heap->items[child].rank)
        child++;
      if (heap->items[child].rank <= last.rank)
        break;
      heap->items[at] = heap->items[child];
    }
  heap->items[at] = last;
}

/* Return the best of the claims in HEAP that go on past ADDR, or NULL.  */
static const struct address_claim *
best_claim (address_map *heap, uint64_t addr)
{
  while (heap->n && heap->items[0].range.end <= addr)
    heap_pop (heap);
  return heap->n ? heap->items : NULL;
}

void
address_map_seal (address_map *map)
{
  address_map open = { 0 }, sealed = { 0 };
  VEC_SORT (map, compare_starts);
  uint64_t addr = 0;
  for (size_t next = 0; next < map->n || open.n;)
    {
      while (next < map->n && map->items[next].range.start <= addr)
        heap_push (&open, map->items[next++]);
      uint64_t end = next < map->n ? map->items[next].range.start : UINT64_MAX;
      const struct address_claim *best = best_claim (&open, addr);
      if (best)
        {
          end = MIN (end, best->range.end);
          VEC_PUSH (&sealed,
                    (struct address_claim){ { addr, end }, best->owner, 0 });
        }
      addr = end;
    }
  VEC_FINI (&open);
  VEC_FINI (map);
  *map = sealed;
}

const void *
address_map_find (const address_map *map, uint64_t addr)
{
  size_t i = count_up_to (VEC_KEYS (map, range.end), addr);
  return i < map->n && map->items[i].range.start <= addr ? map->items[i].owner
                                                         : NULL;
}
