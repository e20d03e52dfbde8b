/* A flat hash table from a pair of 64-bit keys to a 64-bit value.  */

#include "config.h"

#include "gcov-io/support/pair-map.h"

#include "gcov-io/support/vec.h"

void
pair_map_fini (struct pair_map *map)
{
  free (map->entries);
  free (map->slots);
  *map = (struct pair_map){ 0 };
}

/* Return the slot that holds the keys, or the free one where they belong.  */
static uint32_t *
find_slot (const struct pair_map *map, uint64_t first, uint64_t second)
{
  uint64_t hash = first * 0x9e3779b97f4a7c15U;
  hash = ((hash ^ hash >> 32) + second) * 0xd6e8feb86659fd93U;
  for (size_t i = hash >> 32;; i++)
    {
      uint32_t *slot = &map->slots[i & (map->n_slots - 1)];
      if (!*slot
          || (map->entries[*slot - 1].first == first
              && map->entries[*slot - 1].second == second))
        return slot;
    }
}

static void
reindex (struct pair_map *map, size_t n_slots)
{
  if (n_slots > UINT32_MAX)
    xalloc_die ();
  free (map->slots);
  map->slots = xcalloc (n_slots, sizeof *map->slots);
  map->n_slots = n_slots;
  for (size_t i = 0; i < map->n; i++)
    *find_slot (map, map->entries[i].first, map->entries[i].second)
        = (uint32_t)i + 1;
}

uint64_t *
pair_map_at (struct pair_map *map, uint64_t first, uint64_t second)
{
  if (map->n >= map->n_slots / 2)
    reindex (map, map->n_slots ? map->n_slots * 2 : 16);
  uint32_t *slot = find_slot (map, first, second);
  if (!*slot)
    {
      map->entries = xgrow (map->entries, &map->capacity, map->n + 1,
                            sizeof *map->entries);
      map->entries[map->n++] = (struct pair_entry){ first, second, 0 };
      *slot = (uint32_t)map->n;
    }
  return &map->entries[*slot - 1].value;
}

uint64_t
pair_map_get (const struct pair_map *map, uint64_t first, uint64_t second)
{
  uint32_t index = map->n ? *find_slot (map, first, second) : 0;
  return index ? map->entries[index - 1].value : 0;
}

void
pair_map_add (struct pair_map *map, const struct pair_map *other)
{
  for (size_t i = 0; i < other->n; i++)
    {
      const struct pair_entry *entry = &other->entries[i];
      if (entry->value)
        *pair_map_at (map, entry->first, entry->second) += entry->value;
    }
}

static int
compare_entries (const void *left, const void *right)
{
  const struct pair_entry *a = left, *b = right;
  return a->first != b->first ? COMPARE (a->first, b->first)
                              : COMPARE (a->second, b->second);
}

void
pair_map_sort (struct pair_map *map)
{
  size_t kept = 0;
  for (size_t i = 0; i < map->n; i++)
    if (map->entries[i].value)
      map->entries[kept++] = map->entries[i];
  map->n = kept;
  sort_items (map->entries, map->n, sizeof *map->entries, compare_entries);
  reindex (map, map->n_slots);
}
