/* The realigner leaves sound frames as they are, however they are cut and
   paused.  On damaged ones, what it yields does not depend on the cuts.  */

#include "config.h"

#include <string.h>

#include "etm2gcda/capture/framing/realign.h"
#include "etm2gcda/capture/framing/unwrap.h"
#include "testsuite/etm2gcda.capture/digest.h"
#include "testsuite/lib/check.h"

enum
{
  INPUT_SIZE = 3000 * FRAME_SIZE,
  N_INPUTS = 40,
  SYNC_SIZE = 13
};

/* Return the byte at OFFSET of a stream that has an ETMv4 sync every PERIOD
   bytes, and among those mostly the first N_VALUES of some common bytes.  */
static uint8_t
stream_byte (size_t offset, size_t period, unsigned n_values, uint64_t *seed)
{
  static const uint8_t common[] = { 0xf7, 0x00, 0xdb, 0x80, 0x95, 0x01, 0xf6 };
  offset %= period;
  if (offset < SYNC_SIZE)
    return offset == SYNC_SIZE - 1 ? 0x01 : offset == SYNC_SIZE - 2 ? 0x80 : 0;
  return random_below (seed, 50) ? common[random_below (seed, n_values)]
                                 : (uint8_t)random_next (seed);
}

/* Fill INPUT with the frames of some IDs that take turns.  */
static void
make_frames (uint8_t *input, uint64_t *seed)
{
  size_t offsets[N_TRACE_IDS] = { 0 },
         period = 100 + random_below (seed, 4000);
  unsigned n_ids = random_below (seed, 2) ? 2 : 1 + random_below (seed, 60);
  unsigned n_values = 1 + random_below (seed, 7), id = 1;
  uint64_t burst = 1 + random_below (seed, 30);
  memset (input, 0, INPUT_SIZE);
  for (size_t at = 0; at < INPUT_SIZE; at++)
    {
      size_t place = at % FRAME_SIZE;
      if (place % 2 == 0 && (at == 0 || random_below (seed, burst) == 0))
        {
          id = 1 + random_below (seed, n_ids);
          input[at] = 2 * id + 1;
        }
      else if (place != FRAME_SIZE - 1)
        {
          uint8_t byte = stream_byte (offsets[id]++, period, n_values, seed);
          input[at] = place % 2 ? byte : byte & ~1;
          if (place % 2 == 0)
            input[at - place + FRAME_SIZE - 1] |= (byte & 1) << place / 2;
        }
    }
}

/* Return what UNWRAPPER's maker yields from the SIZE bytes of INPUT, in pieces
   of up to LONGEST_CUT, with a pause after each if PAUSES.  */
static struct digest
unwrap (struct unwrapper *(*make) (struct wrapping, struct frame_receiver),
        const uint8_t *input, size_t size, size_t longest_cut, bool pauses)
{
  struct digest digest = { 0 };
  struct diag diag = { 0 };
  uint64_t seed = longest_cut;
  struct unwrapper *unwrapper
      = make ((struct wrapping){ .kind = WRAPPING_FRAMES },
              (struct frame_receiver){ digest_write, digest_gap, &digest });
  for (size_t at = 0, cut; at < size; at += cut)
    {
      cut = 1 + random_below (&seed, MIN (longest_cut, size - at));
      unwrapper->write (unwrapper, input + at, cut, &diag);
      if (pauses)
        unwrapper->flush (unwrapper, &diag);
    }
  unwrapper->finish (unwrapper, &diag);
  unwrapper->destroy (unwrapper);
  return digest;
}

static bool
same (struct digest a, struct digest b)
{
  return memcmp (&a, &b, sizeof a) == 0;
}

int
main (void)
{
  static uint8_t input[INPUT_SIZE];
  size_t n_sound = 0, n_paused = 0, n_damaged = 0, n_shifted = 0;
  for (uint64_t i = 0, seed = 0; i < N_INPUTS; i++)
    {
      size_t size = INPUT_SIZE, cut = 1 + 50 * i;
      make_frames (input, &seed);
      struct digest plain = unwrap (unwrapper_new, input, size, size, false);
      n_sound += same (plain, unwrap (realigner_new, input, size, cut, false));
      n_paused += same (plain, unwrap (realigner_new, input, size, cut, true));

      size_t at = random_below (&seed, size / 2), lost = 1 + i % 4;
      size -= lost;
      memmove (input + at, input + at + lost, size - at);
      struct digest whole = unwrap (realigner_new, input, size, size, false);
      n_damaged
          += same (whole, unwrap (realigner_new, input, size, cut, false));
      n_shifted
          += !same (whole, unwrap (unwrapper_new, input, size, size, false));
    }
  check_equal ("sound frames", N_INPUTS, n_sound);
  check_equal ("sound frames, with pauses", N_INPUTS, n_paused);
  check_equal ("damaged frames, however they are cut", N_INPUTS, n_damaged);
  check ("most of those were realigned", n_shifted > N_INPUTS / 2);
  return 0;
}
