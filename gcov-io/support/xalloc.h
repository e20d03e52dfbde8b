/* Allocation that does not fail, and growing arrays.  */

#ifndef GCOV_IO_SUPPORT_XALLOC_H
#define GCOV_IO_SUPPORT_XALLOC_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PRINTF_LIKE(format_index, first_index)                                \
  __attribute__ ((format (printf, format_index, first_index)))
#define NEVER_NULL __attribute__ ((returns_nonnull))

#define ARRAY_SIZE(array) (sizeof (array) / sizeof (array)[0])
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

/* -1, 0 or 1 as the number A is below, equal to or above B.  */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Say that memory ran out, and exit 1.  */
_Noreturn void xalloc_die (void);

/* These act as their namesakes, but call xalloc_die in place of returning
   NULL.  The caller owns the result.  */
void *xmalloc (size_t size) NEVER_NULL;
void *xcalloc (size_t count, size_t size) NEVER_NULL;
void *xreallocarray (void *old, size_t count, size_t size) NEVER_NULL;
char *xstrdup (const char *text) NEVER_NULL;
char *xstrndup (const char *text, size_t length) NEVER_NULL;
char *xasprintf (const char *format, ...) PRINTF_LIKE (1, 2) NEVER_NULL;
char *xvasprintf (const char *format, va_list args)
    PRINTF_LIKE (1, 0) NEVER_NULL;

/* Like xcalloc, but the memory starts on a page.  */
void *xcalloc_aligned (size_t count, size_t size) NEVER_NULL;

/* Return ITEMS, moved so that it holds WANTED items of SIZE bytes, and some to
   spare.  Set *CAPACITY to how many that is.  */
void *xenlarge (void *items, size_t *capacity, size_t wanted,
                size_t size) NEVER_NULL;

/* Likewise, but only if the *CAPACITY that it has is too small.  */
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

/* The first four arguments of count_up_to, for a key called MEMBER.  */
#define VEC_KEYS(vec, member)                                                 \
  (vec)->items, (vec)->n, sizeof *(vec)->items,                               \
      offsetof (__typeof__ (*(vec)->items), member)

#define VEC_FINI(vec)                                                         \
  (free ((vec)->items), (vec)->items = NULL,                                  \
   (void)((vec)->n = (vec)->capacity = 0))

#endif
