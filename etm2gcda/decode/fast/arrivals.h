/* How often control went from one node to another by an address.  */

#ifndef ETM2GCDA_DECODE_FAST_ARRIVALS_H
#define ETM2GCDA_DECODE_FAST_ARRIVALS_H

#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition) __builtin_expect (!!(condition), 1)

/* Control went COUNT times from the node FROM to the node TO.  FROM is 0 in a
   free slot.  */
struct arrival
{
  /* What the table finds the arrival by, beside FROM; see struct tables.  */
  uint64_t key;
  uint32_t from, to;
  uint64_t count;
};

/* A hash table with open addressing, at most a quarter full.  */
struct arrivals
{
  struct arrival *slots;
  size_t n, mask;
};

/* Make ARRIVALS empty.  It may be all zeros.  Free its SLOTS to release it. */
void arrivals_clear (struct arrivals *arrivals);

/* Add to ARRIVALS the one from FROM to TO under KEY, and return it.  */
struct arrival *arrivals_add (struct arrivals *arrivals, uint32_t from,
                              uint64_t key, uint32_t to);

/* Return the slot of the arrival from FROM under KEY, or the free one where it
   belongs.  */
static inline struct arrival *
arrivals_slot (const struct arrivals *arrivals, uint32_t from, uint64_t key)
{
  /* FROM is the last to be known, so it takes the shorter way.  */
  size_t i = (key * 0x9e3779b97f4a7c15U >> 40) + from;
  for (;; i += 97)
    {
      struct arrival *slot = &arrivals->slots[i & arrivals->mask];
      if (LIKELY (slot->from == from && slot->key == key) || slot->from == 0)
        return slot;
    }
}

#endif
