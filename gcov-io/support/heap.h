/* A priority queue of indices, which gives the one of least cost first.  */

#ifndef GCOV_IO_SUPPORT_HEAP_H
#define GCOV_IO_SUPPORT_HEAP_H

#include <stdbool.h>

#include "gcov-io/support/vec.h"

struct heap_item
{
  int64_t cost;
  size_t index; /* Between equal costs, the lower index comes first.  */
};

/* A binary heap.  All zeros is an empty one, and VEC_FINI releases it.  */
typedef VEC (struct heap_item) heap;

static inline bool
heap_item_precedes (struct heap_item a, struct heap_item b)
{
  return a.cost != b.cost ? a.cost < b.cost : a.index < b.index;
}

static inline void
heap_push (heap *queue, int64_t cost, size_t index)
{
  struct heap_item item = { cost, index };
  size_t at = queue->n;
  VEC_PUSH (queue, item);
  for (; at > 0 && heap_item_precedes (item, queue->items[(at - 1) / 2]);
       at = (at - 1) / 2)
    queue->items[at] = queue->items[(at - 1) / 2];
  queue->items[at] = item;
}

/* Remove the first item of QUEUE, which is not empty, and return it.  */
static inline struct heap_item
heap_pop (heap *queue)
{
  struct heap_item *items = queue->items;
  struct heap_item first = items[0], last = items[--queue->n];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < queue->n; at = child)
    {
      child += child + 1 < queue->n
               && heap_item_precedes (items[child + 1], items[child]);
      if (!heap_item_precedes (items[child], last))
        break;
      items[at] = items[child];
    }
  items[at] = last;
  return first;
}

#endif
