/* Hash maps with one key, each a typed view of a pair_map.  All zeros is an
   empty map, and each is released by its _fini function.  */

#ifndef GCOV_IO_SUPPORT_MAPS_H
#define GCOV_IO_SUPPORT_MAPS_H

#include <stdbool.h>

#include "gcov-io/support/pair-map.h"

/* From a number, such as an address, to a number.  To go through the map, use
   PAIRS.entries: the key of an entry is its FIRST.  */
struct u64_map
{
  struct pair_map pairs;
};

/* Return the value under KEY, which starts as 0.  The pointer lasts until the
   next insertion.  */
static inline uint64_t *
u64_map_at (struct u64_map *map, uint64_t key)
{
  return pair_map_at (&map->pairs, key, 0);
}

/* Return the value under KEY, or 0 if there is none.  */
static inline uint64_t
u64_map_get (const struct u64_map *map, uint64_t key)
{
  return pair_map_get (&map->pairs, key, 0);
}

static inline void
u64_map_fini (struct u64_map *map)
{
  pair_map_fini (&map->pairs);
}

/* Return POINTER as a key for any map of this file, or for a pair_map.  */
static inline uint64_t
pointer_key (const void *pointer)
{
  return (uintptr_t)pointer;
}

/* From a number, or a pointer_key, to a pointer that the map borrows.  */
struct ptr_map
{
  struct pair_map pairs;
};

static inline void
ptr_map_set (struct ptr_map *map, uint64_t key, const void *pointer)
{
  *pair_map_at (&map->pairs, key, 0) = (uintptr_t)pointer;
}

/* Return the pointer under KEY, or NULL if there is none.  */
static inline void *
ptr_map_get (const struct ptr_map *map, uint64_t key)
{
  return (void *)(uintptr_t)pair_map_get (&map->pairs, key, 0);
}

static inline void
ptr_map_fini (struct ptr_map *map)
{
  pair_map_fini (&map->pairs);
}

/* What index_map_get returns for a key that the map lacks.  */
#define NO_INDEX SIZE_MAX

/* From a number, or a pointer_key, to an index into some array.  The functions
   that end in _pair take a key of two numbers.  */
struct index_map
{
  struct pair_map pairs; /* A value is one more than the index.  */
};

static inline void
index_map_set_pair (struct index_map *map, uint64_t first, uint64_t second,
                    size_t index)
{
  *pair_map_at (&map->pairs, first, second) = (uint64_t)index + 1;
}

/* Return the index under FIRST and SECOND, or NO_INDEX.  */
static inline size_t
index_map_get_pair (const struct index_map *map, uint64_t first,
                    uint64_t second)
{
  return (size_t)pair_map_get (&map->pairs, first, second) - 1;
}

/* Return the index under FIRST and SECOND.  If there is none, store NEXT there
   and return it; the caller then appends that item to its array.  */
static inline size_t
index_map_intern_pair (struct index_map *map, uint64_t first, uint64_t second,
                       size_t next)
{
  uint64_t *slot = pair_map_at (&map->pairs, first, second);
  if (*slot == 0)
    *slot = (uint64_t)next + 1;
  return (size_t)*slot - 1;
}

static inline void
index_map_set (struct index_map *map, uint64_t key, size_t index)
{
  index_map_set_pair (map, key, 0, index);
}

/* Return the index under KEY, or NO_INDEX.  */
static inline size_t
index_map_get (const struct index_map *map, uint64_t key)
{
  return index_map_get_pair (map, key, 0);
}

/* Act as index_map_intern_pair for a key of one number.  */
static inline size_t
index_map_intern (struct index_map *map, uint64_t key, size_t next)
{
  return index_map_intern_pair (map, key, 0, next);
}

static inline void
index_map_fini (struct index_map *map)
{
  pair_map_fini (&map->pairs);
}

#endif
