/* What an unwrapper yields does not depend on how its input is cut, even if
   the input is damaged.  A byte at a time takes none of the fast paths.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/capture/framing/unwrap.h"
#include "testsuite/etm2gcda.capture/digest.h"
#include "testsuite/lib/check.h"

enum
{
  INPUT_SIZE = 20000,
  N_INPUTS = 60
};

/* Fill INPUT with frames and syncs, and now and then with neither.  */
static void
make_input (uint8_t *input, uint64_t *seed)
{
  static const uint8_t sync[] = { 0xff, 0xff, 0xff, 0x7f };
  uint64_t rarity = 2 + random_below (seed, 100);
  size_t fill = 0;
  memset (input, 0, INPUT_SIZE);
  for (size_t at = 0; at + FRAME_SIZE < INPUT_SIZE;)
    {
      size_t n_syncs = fill == 0 && random_below (seed, rarity) == 0
                           ? 1 + random_below (seed, 4)
                           : 0;
      for (size_t i = 0; i < n_syncs; i++, at += sizeof sync)
        memcpy (input + at, sync, sizeof sync);
      if (n_syncs)
        continue;
      if (random_below (seed, 8 * rarity) == 0)
        memcpy (input + at, sync + 2, 2);
      else
        {
          input[at]
              = random_below (seed, 9) ? 2 * random_below (seed, 128) : 5;
          input[at + 1] = random_below (seed, 4) ? random_next (seed) : 0xff;
          fill = (fill + 2) % FRAME_SIZE;
        }
      at += random_below (seed, 1500) ? 2 : 1;
    }
}

static struct digest
unwrap (struct wrapping wrapping, const uint8_t *input, size_t longest_cut,
        uint64_t seed)
{
  struct digest digest = { 0 };
  struct diag diag = { 0 };
  struct unwrapper *unwrapper = unwrapper_new (
      wrapping, (struct frame_receiver){ digest_write, digest_gap, &digest });
  for (size_t at = 0, cut; at < INPUT_SIZE; at += cut)
    {
      cut = 1 + random_below (&seed, MIN (longest_cut, INPUT_SIZE - at));
      unwrapper->write (unwrapper, input + at, cut, &diag);
    }
  unwrapper->finish (unwrapper, &diag);
  unwrapper->destroy (unwrapper);
  return digest;
}

int
main (void)
{
  static uint8_t input[INPUT_SIZE];
  for (enum wrapping_kind kind = WRAPPING_FRAMES; kind < N_WRAPPING_KINDS;
       kind++)
    {
      size_t n_same = 0;
      for (uint64_t i = 0, seed = 0; i < N_INPUTS; i++)
        {
          struct wrapping wrapping
              = { kind, i % 2 ? i / 2 % FRAME_SIZE : 0, 2, 0 };
          make_input (input, &seed);
          struct digest slow = unwrap (wrapping, input, 1, seed);
          struct digest fast = unwrap (wrapping, input, 1 + 100 * i, seed);
          n_same += memcmp (&slow, &fast, sizeof slow) == 0;
        }
      check_equal (wrapping_name (kind), N_INPUTS, n_same);
    }
  return 0;
}
