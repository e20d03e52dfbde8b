/* How often control went from one node to another by an address.  */

#include "config.h"

#include "etm2gcda/decode/fast/arrivals.h"

#include <stdlib.h>

#include "gcov-io/support/xalloc.h"

enum
{
  FIRST_ARRIVAL_SLOTS = 1 << 8
};

/* Return the slots of ARRIVALS, after giving it N_SLOTS free ones.  */
static struct arrival *
replace_slots (struct arrivals *arrivals, size_t n_slots)
{
  struct arrival *former = arrivals->slots;
  arrivals->slots = xcalloc (n_slots, sizeof *arrivals->slots);
  arrivals->mask = n_slots - 1;
  return former;
}

void
arrivals_clear (struct arrivals *arrivals)
{
  free (replace_slots (arrivals, FIRST_ARRIVAL_SLOTS));
  arrivals->n = 0;
}

struct arrival *
arrivals_add (struct arrivals *arrivals, uint32_t from, uint64_t key,
              uint32_t to)
{
  size_t n_slots = arrivals->mask + 1;
  if (++arrivals->n > n_slots / 4)
    {
      struct arrival *old = replace_slots (arrivals, 2 * n_slots);
      for (size_t i = 0; i < n_slots; i++)
        if (old[i].from)
          *arrivals_slot (arrivals, old[i].from, old[i].key) = old[i];
      free (old);
    }
  struct arrival *slot = arrivals_slot (arrivals, from, key);
  *slot = (struct arrival){ key, from, to, 0 };
  return slot;
}
