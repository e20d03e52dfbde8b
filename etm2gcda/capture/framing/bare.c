/* Pass on a stream that has no wrapping, less the erased memory in it.

   In ETMv4, the byte ff is three taken branches.  So erased memory after a
   stream that ends in an idle loop would pass for more turns of that loop.
   Trace units have a denser packet for long runs of taken branches, and in the
   other protocols a run of ff is malformed.  */

#include "config.h"

#include "etm2gcda/capture/framing/bare.h"

#include "gcov-io/support/cursor.h"

enum
{
  /* A run of ff is erased memory if it has this many bytes.  The longest run
     in OpenCSD's bare test streams has 6, and a timestamp can have 8.  */
  ERASED_MIN = 64,
  /* At the end of the input this many will do, as nothing follows that the
     loss of a real packet could put out of step.  */
  ERASED_MIN_AT_END = 12,
  /* A run of ERASED_MIN holds a whole word at some multiple of this.  */
  SEARCH_STEP = ERASED_MIN / 2
};

struct bare
{
  struct unwrapper base;
  struct frame_receiver receiver;
  /* The input so far ends in this many ff bytes, which are held back.  */
  uint64_t n_ones;
};

static bool
pass_on (struct bare *bare, const uint8_t *bytes, size_t size,
         struct diag *diag)
{
  return size == 0
         || bare->receiver.write (bare->receiver.data, UNNAMED_ID, bytes, size,
                                  diag);
}

/* The run of ff has ended.  Drop it if it has LEAST bytes.  */
static bool
end_ones (struct bare *bare, size_t least, struct diag *diag)
{
  uint64_t n_ones = bare->n_ones;
  bare->n_ones = 0;
  if (n_ones >= least)
    {
      bare->base.n_erased += n_ones;
      return true;
    }
  uint8_t ones[ERASED_MIN];
  memset (ones, ERASED_BYTE, sizeof ones);
  return pass_on (bare, ones, n_ones, diag);
}

/* Return the offset in the SIZE BYTES of the first run of ff that may be
   erased memory, because it is long or reaches their end; or SIZE.  */
static size_t
find_ones (const uint8_t *bytes, size_t size)
{
  size_t at = 0;
  while (at + sizeof (uint64_t) <= size
         && load_le64 (bytes + at) != UINT64_MAX)
    at += SEARCH_STEP;
  if (at + sizeof (uint64_t) > size)
    at = size;
  while (at && bytes[at - 1] == ERASED_BYTE)
    at--;
  return at;
}

static bool
bare_write (struct unwrapper *base, const uint8_t *bytes, size_t size,
            struct diag *diag)
{
  struct bare *bare = (struct bare *)base;
  for (const uint8_t *end = bytes + size;;)
    {
      for (; bytes < end && *bytes == ERASED_BYTE; bytes++)
        bare->n_ones++;
      if (bytes == end)
        return true;
      size_t plain = find_ones (bytes, (size_t)(end - bytes));
      if (!end_ones (bare, ERASED_MIN, diag)
          || !pass_on (bare, bytes, plain, diag))
        return false;
      bytes += plain;
    }
}

static bool
bare_flush (struct unwrapper *base, struct diag *diag)
{
  (void)base;
  (void)diag;
  return true;
}

static bool
bare_finish (struct unwrapper *base, struct diag *diag)
{
  return end_ones ((struct bare *)base, ERASED_MIN_AT_END, diag);
}

static void
bare_destroy (struct unwrapper *base)
{
  free (base);
}

struct unwrapper *
bare_new (struct frame_receiver receiver)
{
  struct bare *bare = xmalloc (sizeof *bare);
  *bare = (struct bare){ .base = { .write = bare_write,
                                   .flush = bare_flush,
                                   .finish = bare_finish,
                                   .destroy = bare_destroy },
                         .receiver = receiver };
  return &bare->base;
}
