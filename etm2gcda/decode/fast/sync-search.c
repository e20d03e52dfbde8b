/* Find sync sequences.  */

#include "config.h"

#include "etm2gcda/decode/fast/sync-search.h"

#include <stdbool.h>
#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/vec.h"

enum
{
  ZEROS_STRIDE = 64,
  ZEROS_OVERLAP = 2
};

/* Return whether four zeros start at an even offset below ZEROS_STRIDE from
   BYTES.  That is true of any five zeros that start there.  */
static inline bool
has_zeros (const uint8_t *bytes)
{
  typedef uint16_t pairs __attribute__ ((vector_size (16)));
  pairs found = { 0 };
#pragma GCC unroll 4
  for (size_t i = 0; i < ZEROS_STRIDE; i += sizeof found)
    {
      pairs first, second;
      memcpy (&first, bytes + i, sizeof first);
      memcpy (&second, bytes + i + ZEROS_OVERLAP, sizeof second);
      found |= (pairs)((first | second) == 0);
    }
  uint64_t halves[2];
  memcpy (halves, &found, sizeof halves);
  return halves[0] | halves[1];
}

const uint8_t *
sync_search (const uint8_t *start, const uint8_t *end, size_t n_zeros)
{
  for (const uint8_t *at = start; at < end;)
    {
      while (end - at >= ZEROS_STRIDE + ZEROS_OVERLAP && !has_zeros (at))
        at += ZEROS_STRIDE;
      const uint8_t *stride_end = at + MIN (ZEROS_STRIDE, end - at);
      while ((at = memchr (at, 0, stride_end - at)))
        {
          const uint8_t *first = at;
          while (first > start && first[-1] == 0 && first + n_zeros > at)
            first--;
          while (at < end && *at == 0)
            at++;
          if (at < end && *at == SYNC_END && (size_t)(at - first) >= n_zeros)
            return at - n_zeros;
          stride_end = MAX (stride_end, at);
        }
      at = stride_end;
    }
  return end;
}
