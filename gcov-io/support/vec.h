/* Growing arrays, and sorting and searching them.  */

#ifndef GCOV_IO_SUPPORT_VEC_H
#define GCOV_IO_SUPPORT_VEC_H

#include "gcov-io/support/xalloc.h"

/* Return ITEMS, moved so that it holds WANTED items of SIZE bytes, and some to
   spare.  Set *CAPACITY to how many that is.  */
void *xenlarge (void *items, size_t *capacity, size_t wanted,
                size_t size) NEVER_NULL;

/* Return ITEMS, enlarged by xenlarge if *CAPACITY is less than WANTED.  */
static inline void *
xgrow (void *items, size_t *capacity, size_t wanted, size_t size)
{
  return items && wanted <= *capacity
             ? items
             : xenlarge (items, capacity, wanted, size);
}

/* qsort, but ITEMS may be NULL when COUNT is 0.  */
void sort_items (void *items, size_t count, size_t size,
                 int (*compare) (const void *, const void *));

/* Return how many of the COUNT ITEMS, of SIZE bytes each, have a key of at
   most KEY.  They are sorted by that key, a uint64_t at KEY_OFFSET.  */
static inline size_t
count_up_to (const void *items, size_t count, size_t size, size_t key_offset,
             uint64_t key)
{
  size_t low = 0, high = count;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      uint64_t found;
      memcpy (&found, (const char *)items + middle * size + key_offset,
              sizeof found);
      if (found <= key)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Return the index of the first of the COUNT ITEMS, of SIZE bytes each, that
   does not sort before KEY; or COUNT if all do.  COMPARE is given an item and
   KEY, and returns a negative number if the item sorts before KEY.  */
static inline size_t
lower_bound (const void *items, size_t count, size_t size, const void *key,
             int (*compare) (const void *item, const void *key))
{
  size_t low = 0, high = count;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (compare ((const char *)items + middle * size, key) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* A growing array of TYPE.  All zeros is an empty one.  The macros below
   take its address, and evaluate that more than once.  */
#define VEC(type)                                                             \
  struct                                                                      \
  {                                                                           \
    type *items;                                                              \
    size_t n, capacity;                                                       \
  }

#define VEC_RESERVE(vec, wanted)                                              \
  ((vec)->items                                                               \
   = xgrow ((vec)->items, &(vec)->capacity, (wanted), sizeof *(vec)->items))

/* Append a value, which may be a compound literal.  */
#define VEC_PUSH(vec, ...)                                                    \
  (VEC_RESERVE (vec, (vec)->n + 1), (vec)->items[(vec)->n] = (__VA_ARGS__),   \
   (void)(vec)->n++)

#define VEC_SORT(vec, compare)                                                \
  sort_items ((vec)->items, (vec)->n, sizeof *(vec)->items, (compare))

#define VEC_LOWER_BOUND(vec, key, compare)                                    \
  lower_bound ((vec)->items, (vec)->n, sizeof *(vec)->items, (key), (compare))

/* The first four arguments of count_up_to, for a key called MEMBER.  */
#define VEC_KEYS(vec, member)                                                 \
  (vec)->items, (vec)->n, sizeof *(vec)->items,                               \
      offsetof (__typeof__ (*(vec)->items), member)

#define VEC_FINI(vec)                                                         \
  (free ((vec)->items), (vec)->items = NULL,                                  \
   (void)((vec)->n = (vec)->capacity = 0))

#endif
