/* What the property tests of the four formats share.  Each makes a random
   model from a seed, writes it, and reads it back, whole and cut.  */

#ifndef TESTSUITE_GCOV_IO_PROPERTY_H
#define TESTSUITE_GCOV_IO_PROPERTY_H

#include <string.h>

#include "gcov-io/gcov-version.h"
#include "gcov-io/support/diag.h"
#include "gcov-io/support/string-table.h"
#include "testsuite/lib/check.h"

enum
{
  N_SEEDS = 300,
  N_SEEDS_CUT = 12
};

/* Whether FIELD is the same in *A and *B.  */
#define SAME(field) (a->field == b->field)
#define SAME_TEXT(field) (strcmp (a->field, b->field) == 0)

/* Clear OK unless the arrays VEC of *A and *B are alike, by SAME_ITEM.  */
#define COMPARE_ITEMS(ok, vec, same_item)                                     \
  for (size_t item_ = ((ok) &= a->vec.n == b->vec.n, 0);                      \
       (ok) && item_ < a->vec.n; item_++)                                     \
  (ok) = same_item (&a->vec.items[item_], &b->vec.items[item_])

static inline bool
same_string (const char *const *a, const char *const *b)
{
  return strcmp (*a, *b) == 0;
}

/* Repeat a statement fewer than LIMIT times.  LEFT_ counts down to 1.  */
#define FEWER_THAN(limit, seed)                                               \
  for (uint64_t left_ = random_below (seed, limit); left_; left_--)

/* Return a number of any size.  */
static inline uint64_t
random_number (uint64_t *seed)
{
  uint64_t shift = random_below (seed, 64);
  return random_next (seed) >> shift;
}

/* Return a short text of any bytes, which POOL owns.  */
static inline const char *
random_text (uint64_t *seed, struct string_table *pool)
{
  char text[14] = "";
  for (uint64_t i = random_below (seed, sizeof text); i-- > 0;)
    text[i] = (char)(1 + random_below (seed, 255));
  return string_table_intern (pool, text);
}

static inline uint32_t
random_version (uint64_t *seed)
{
  unsigned major
      = GCC_OLDEST_WRITTEN
        + random_below (seed, GCC_NEWEST_KNOWN - GCC_OLDEST_WRITTEN + 1);
  return gcov_version_word (major, random_below (seed, 6));
}

/* Reads the SIZE bytes of DATA, and frees what that made.  */
typedef bool file_reader (const uint8_t *data, size_t size, struct diag *diag);

/* Give READ each proper prefix of the SIZE bytes of DATA, in a block of its
   own so that the sanitizer sees an overrun.  Return how many pass, or fail
   without naming an offset.  */
static inline size_t
count_unnoticed_cuts (file_reader *read, const uint8_t *data, size_t size)
{
  size_t unnoticed = 0;
  for (size_t cut = 0; cut < size; cut++)
    {
      struct diag diag = { 0 };
      uint8_t *prefix = memcpy (xmalloc (cut), data, cut);
      unnoticed
          += read (prefix, cut, &diag) || !strstr (diag.message, "offset 0x");
      free (prefix);
    }
  return unnoticed;
}

#endif
