/* Find sync sequences.  */

#include "config.h"

#include "etm2gcda/decode/fast/sync-search.h"

#include <stdbool.h>
#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/cursor.h"
#include "gcov-io/support/vec.h"

enum
{
  ROW_SIZE = 16,
  STRIDE = 8 * ROW_SIZE,
  /* This many zeros always have four that start at a multiple of 4.  Five have
     four that start at a multiple of 2.  */
  ALIGNED_ZEROS = 7
};

typedef uint32_t row __attribute__ ((vector_size (ROW_SIZE)));

/* Return whether four zeros start at a multiple of STEP, which is 2 or 4,
   below STRIDE from BYTES.  */
static inline bool
has_zeros (const uint8_t *bytes, size_t step)
{
  row found = { 0 };
  for (size_t shift = 0; shift < sizeof (uint32_t); shift += step)
#pragma GCC unroll 8
    for (size_t i = 0; i < STRIDE; i += ROW_SIZE)
      {
        row words;
        memcpy (&words, bytes + shift + i, sizeof words);
        found |= (row)(words == 0);
      }
  uint64_t halves[2];
  memcpy (halves, &found, sizeof halves);
  return halves[0] | halves[1];
}

/* Return the first four zeros at a multiple of STEP from AT, or END.  */
static inline const uint8_t *
find_zeros (const uint8_t *at, const uint8_t *end, size_t step)
{
  const ptrdiff_t word_size = sizeof (uint32_t);
  while (end - at >= word_size)
    {
      while (end - at >= STRIDE + word_size && !has_zeros (at, step))
        at += STRIDE;
      const uint8_t *last = at + MIN (STRIDE - 1, end - at - word_size);
      for (; at <= last; at += step)
        if (load_le32 (at) == 0)
          return at;
    }
  return end;
}

const uint8_t *
sync_search (const uint8_t *start, const uint8_t *end, size_t n_zeros)
{
  for (const uint8_t *at = start; at < end;)
    {
      at = n_zeros < ALIGNED_ZEROS ? find_zeros (at, end, 2)
                                   : find_zeros (at, end, 4);
      const uint8_t *first = at;
      while (first > start && first[-1] == 0 && first + n_zeros > at)
        first--;
      while (at < end && *at == 0)
        at++;
      if (at < end && *at == SYNC_END && (size_t)(at - first) >= n_zeros)
        return at - n_zeros;
    }
  return end;
}
