/* A priority queue of a graph's nodes, for searches of the cheapest path.  */

#ifndef ETM2GCDA_ANALYSIS_COVERAGE_MIN_HEAP_H
#define ETM2GCDA_ANALYSIS_COVERAGE_MIN_HEAP_H

#include "gcov-io/support/vec.h"

struct heap_entry
{
  uint32_t cost, node;
};

/* All zeros is an empty heap, which VEC_FINI releases.  */
typedef VEC (struct heap_entry) min_heap;

static inline void
min_heap_push (min_heap *heap, struct heap_entry entry)
{
  size_t at = heap->n;
  VEC_PUSH (heap, entry);
  for (; at > 0 && heap->items[(at - 1) / 2].cost > entry.cost;
       at = (at - 1) / 2)
    heap->items[at] = heap->items[(at - 1) / 2];
  heap->items[at] = entry;
}

/* Take out and return the cheapest entry of HEAP, which is not empty.  */
static inline struct heap_entry
min_heap_pop (min_heap *heap)
{
  struct heap_entry *items = heap->items;
  struct heap_entry top = items[0], last = items[--heap->n];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < heap->n; at = child)
    {
      child
          += child + 1 < heap->n && items[child + 1].cost < items[child].cost;
      if (items[child].cost >= last.cost)
        break;
      items[at] = items[child];
    }
  items[at] = last;
  return top;
}

#endif
