/* A flat hash table from a pair of 64-bit keys to a 64-bit value.  */

#ifndef GCOV_IO_SUPPORT_PAIR_MAP_H
#define GCOV_IO_SUPPORT_PAIR_MAP_H

#include <stddef.h>
#include <stdint.h>

struct pair_entry
{
  uint64_t first, second, value;
};

/* All zeros is an empty map.  */
struct pair_map
{
  struct pair_entry *entries; /* The N entries, in the order of insertion.  */
  size_t n, capacity;
  /* The hash table.  A slot holds one more than an index in ENTRIES, or 0 if
     it is empty.  */
  uint32_t *slots;
  size_t n_slots; /* The number of slots: a power of two, or 0.  */
};

/* Release MAP's memory, and leave it empty.  */
void pair_map_fini (struct pair_map *map);

/* Return the value under FIRST and SECOND, which starts as 0.  The pointer
   lasts until the next insertion.  */
uint64_t *pair_map_at (struct pair_map *map, uint64_t first, uint64_t second);

/* Return the value under FIRST and SECOND, or 0 if there is none.  */
uint64_t pair_map_get (const struct pair_map *map, uint64_t first,
                       uint64_t second);

/* Add each value of OTHER to the value under the same keys in MAP.  */
void pair_map_add (struct pair_map *map, const struct pair_map *other);

/* Drop the entries whose value is 0, and order the rest by their keys.  */
void pair_map_sort (struct pair_map *map);

#endif
