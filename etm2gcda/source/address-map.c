/* Sets of address ranges, and maps from addresses to what covers them.  */

#include "config.h"

#include "etm2gcda/source/address-map.h"

/* This takes anything that begins with a range.  */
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

/* Drop the claims of OPEN that end by ADDR, and return the best of the rest,
   or NULL.  */
static const struct address_claim *
best_claim (address_map *open, uint64_t addr)
{
  const struct address_claim *best = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < open->n; i++)
    if (open->items[i].range.end > addr)
      {
        open->items[kept] = open->items[i];
        if (!best || open->items[kept].rank > best->rank)
          best = &open->items[kept];
        kept++;
      }
  open->n = kept;
  return best;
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
        VEC_PUSH (&open, map->items[next++]);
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
