/* Random frames, cut at random, give each ID the bytes that a byte-by-byte
   reading of the specification gives it.  */

#include "config.h"

#include <string.h>

#include "testsuite/etm2gcda.capture/digest.h"
#include "testsuite/lib/check.h"

enum
{
  N_FRAMES = 20000
};

/* Fill FRAME, with one ID in RARITY even bytes, and digest it.  */
static void
make_frame (uint8_t *frame, unsigned rarity, uint64_t *seed, unsigned *id,
            struct digest *digest)
{
  if (random_below (seed, 5000) == 0)
    {
      for (size_t i = 0; i < FRAME_SIZE; i++)
        frame[i] = i % 4 == 3 ? 0x7f : 0xff;
      digest_gap (digest, NULL);
      *id = 0;
      return;
    }
  for (size_t i = 0; i < FRAME_SIZE; i++)
    frame[i] = (uint8_t)random_next (seed);
  for (size_t i = 0; i < FRAME_SIZE; i += 2)
    {
      unsigned bit = frame[FRAME_SIZE - 1] >> i / 2 & 1, next_owner = *id;
      if (random_below (seed, rarity) == 0)
        {
          frame[i] |= 1;
          *id = frame[i] >> 1;
          next_owner = bit ? next_owner : *id;
        }
      else
        {
          frame[i] &= 0xfe;
          digest_write (digest, *id, &(uint8_t){ frame[i] | bit }, 1, NULL);
        }
      if (i + 2 < FRAME_SIZE)
        digest_write (digest, next_owner, frame + i + 1, 1, NULL);
    }
}

static bool
agrees (unsigned rarity, size_t longest_cut)
{
  struct digest expected = { 0 }, actual = { 0 };
  struct diag diag = { 0 };
  uint64_t seed = rarity;
  unsigned id = 0;
  size_t size = (size_t)N_FRAMES * FRAME_SIZE;
  uint8_t *frames = xmalloc (size);
  for (size_t at = 0; at < size; at += FRAME_SIZE)
    make_frame (frames + at, rarity, &seed, &id, &expected);

  struct deframer *deframer = deframer_new (
      (struct frame_receiver){ digest_write, digest_gap, &actual });
  for (size_t at = 0, cut; at < size; at += cut)
    {
      cut = 1 + random_below (&seed, MIN (longest_cut, size - at));
      deframer_write (deframer, frames + at, cut, &diag);
    }
  deframer_reset (deframer, &diag);
  deframer_free (deframer);
  free (frames);
  return memcmp (&expected, &actual, sizeof actual) == 0;
}

int
main (void)
{
  check ("an ID in every other place", agrees (2, 100));
  check ("an ID in most frames", agrees (8, 100000));
  check ("long runs of one ID", agrees (20000, 100000));
  check ("a byte at a time", agrees (30, 1));
  return 0;
}
