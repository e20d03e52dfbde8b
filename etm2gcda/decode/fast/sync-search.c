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
  GROUP_SIZE = 4 * ROW_SIZE,
  STRIDE = 2 * GROUP_SIZE,
  /* This many zeros always have four that start at a multiple of 4.  Five have
     four that start at a multiple of 2.  */
  ALIGNED_ZEROS = 7
};

typedef uint32_t row __attribute__ ((vector_size (ROW_SIZE)));

/* Return all ones for each column of the group at BYTES that has a word of
   zeros, and for a few that do not.  */
static inline row
zero_columns (const uint8_t *bytes)
{
  row common = ~(row){ 0 };
#pragma GCC unroll 4
  for (size_t i = 0; i < GROUP_SIZE; i += ROW_SIZE)
    {
      row words;
      memcpy (&words, bytes + i, sizeof words);
      common &= words;
    }
  return (row)(common == 0);
}

/* Return whether four zeros may start at a multiple of STEP, which is 2 or 4,
   below STRIDE from BYTES.  */
static inline bool
may_have_zeros (const uint8_t *bytes, size_t step)
{
  row found = zero_columns (bytes) | zero_columns (bytes + GROUP_SIZE);
  if (step == 2)
    found |= zero_columns (bytes + 2) | zero_columns (bytes + 2 + GROUP_SIZE);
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
      while (end - at >= STRIDE + word_size && !may_have_zeros (at, step))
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
