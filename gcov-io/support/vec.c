/* Growing arrays.  */

#include "config.h"

#include "gcov-io/support/vec.h"

void *
xenlarge (void *items, size_t *capacity, size_t wanted, size_t size)
{
  *capacity = MAX (wanted, *capacity + *capacity / 2 + 4);
  return xreallocarray (items, *capacity, size);
}

void
sort_items (void *items, size_t count, size_t size,
            int (*compare) (const void *, const void *))
{
  if (count > 1)
    qsort (items, count, size, compare);
}
