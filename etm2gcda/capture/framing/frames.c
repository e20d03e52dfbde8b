/* Take CoreSight's 16-byte frames apart, into one stream for each trace ID.

   The odd bytes of a frame, save the last, are data.  An even byte is a new
   ID if its low bit is set, and else is data whose low bit is in the last
   byte.  For an ID that bit says instead that the next byte is still the old
   ID's.  See "Trace formatter" in the CoreSight Architecture Specification. */

#include "config.h"

#include "etm2gcda/capture/framing/frames.h"

#include <string.h>

#include "gcov-io/support/cursor.h"

enum
{
  FRAME_DATA_SIZE = FRAME_SIZE - 1,
  /* An ID's data is passed on once it has this much.  */
  BATCH_SIZE = 16 << 10,
  /* How many frames are unpacked between looks at the batches.  */
  ROUND_FRAMES = 512,
  /* Copies are a whole frame wide, however little of that is wanted.  */
  BATCH_CAPACITY = BATCH_SIZE + (ROUND_FRAMES + 1) * FRAME_SIZE,
  NULL_ID = 0
};

/* The data that an ID holds back is [START, END).  Both are NULL until the ID
   is first seen.  */
struct batch
{
  uint8_t *start, *end;
};

struct deframer
{
  struct frame_receiver receiver;
  unsigned id; /* The current one; NULL_ID stands for all that are dropped.  */
  struct batch batches[UNNAMED_ID + 1];
  uint8_t seen_ids[UNNAMED_ID + 1];
  size_t n_seen_ids;
  /* The start of a frame, with room to read a frame's width from any byte.  */
  uint8_t partial[2 * FRAME_SIZE];
  size_t partial_size;
  /* For each value of a frame's last byte, a frame with the low bits that it
     supplies; and such room again.  */
  uint8_t low_bits[(UINT8_MAX + 2) * FRAME_SIZE];
};

static void
add_batch (struct deframer *deframer, unsigned id)
{
  uint8_t *start = xmalloc (BATCH_CAPACITY);
  deframer->batches[id] = (struct batch){ start, start };
  deframer->seen_ids[deframer->n_seen_ids++] = (uint8_t)id;
}

struct deframer *
deframer_new (struct frame_receiver receiver)
{
  struct deframer *deframer = xcalloc (1, sizeof *deframer);
  deframer->receiver = receiver;
  for (size_t last = 0; last <= UINT8_MAX; last++)
    for (size_t pair = 0; pair < FRAME_SIZE / 2; pair++)
      deframer->low_bits[last * FRAME_SIZE + 2 * pair] = last >> pair & 1;
  add_batch (deframer, NULL_ID);
  return deframer;
}

void
deframer_free (struct deframer *deframer)
{
  if (!deframer)
    return;
  for (size_t i = 0; i < deframer->n_seen_ids; i++)
    free (deframer->batches[deframer->seen_ids[i]].start);
  free (deframer);
}

void
deframer_assume (struct deframer *deframer, unsigned id)
{
  deframer->id = id;
  if (!deframer->batches[id].start)
    add_batch (deframer, id);
}

/* Pass on each batch that has MIN_SIZE bytes or more.  */
static bool
deliver (struct deframer *deframer, size_t min_size, struct diag *diag)
{
  const struct frame_receiver *receiver = &deframer->receiver;
  for (size_t i = 0; i < deframer->n_seen_ids; i++)
    {
      unsigned id = deframer->seen_ids[i];
      struct batch *batch = &deframer->batches[id];
      size_t size = (size_t)(batch->end - batch->start);
      if (size < min_size)
        continue;
      batch->end = batch->start;
      if (id != NULL_ID
          && !receiver->write (receiver->data, id, batch->start, size, diag))
        return false;
    }
  return true;
}

/* Store at OUT a frame's width of BYTES, or-ed with LOW_BITS.  */
static inline void
copy_data (uint8_t *out, const uint8_t *bytes, const uint8_t *low_bits)
{
  uint64_t words[2], bits[2];
  memcpy (words, bytes, sizeof words);
  memcpy (bits, low_bits, sizeof bits);
  words[0] |= bits[0];
  words[1] |= bits[1];
  memcpy (out, words, sizeof words);
}

/* Make ID current, where the old one's data now ends at OUT.  Return where
   the new one's ends.  */
static inline uint8_t *
switch_id (struct deframer *deframer, uint8_t *out, unsigned id)
{
  deframer->batches[deframer->id].end = out;
  deframer->id = id = id <= TRACE_ID_MAX ? id : NULL_ID;
  if (!deframer->batches[id].start)
    add_batch (deframer, id);
  return deframer->batches[id].end;
}

static bool
is_barrier (const uint8_t *frame)
{
  const uint64_t two_syncs = (uint64_t)FRAME_SYNC << 32 | FRAME_SYNC;
  return load_le64 (frame) == two_syncs && load_le64 (frame + 8) == two_syncs;
}

/* Unpack the N frames at FRAME, after which a frame's width is readable.
   Stop at a barrier, and return how many frames came before it.  */
static size_t
unpack (struct deframer *deframer, const uint8_t *frame, size_t n)
{
  uint8_t *out = deframer->batches[deframer->id].end;
  size_t done = 0;
  for (; done < n; done++, frame += FRAME_SIZE)
    {
      const uint8_t *low_bits
          = deframer->low_bits + (size_t)frame[FRAME_SIZE - 1] * FRAME_SIZE;
      uint64_t low = load_le64 (frame) & FRAME_ID_FLAGS;
      uint64_t high = load_le64 (frame + 8) & FRAME_ID_FLAGS;
      size_t from = 0;
      if (low | high)
        {
          if (is_barrier (frame))
            break;
          /* The product gathers the flags so that bit N is byte N's.  */
          const uint64_t gather = UINT64_C (0x0001000400100040);
          unsigned ids = (unsigned)((low + (high << 8)) * gather >> 48);
          for (; ids; ids &= ids - 1)
            {
              size_t at = (size_t)__builtin_ctz (ids);
              size_t delayed = low_bits[at] & (at < FRAME_SIZE - 2);
              copy_data (out, frame + from, low_bits + from);
              out += at - from;
              *out = frame[at + 1];
              out = switch_id (deframer, out + delayed, frame[at] >> 1);
              from = at + 1 + delayed;
            }
        }
      copy_data (out, frame + from, low_bits + from);
      out += FRAME_DATA_SIZE - from;
    }
  deframer->batches[deframer->id].end = out;
  return done;
}

/* Like unpack, but take all N frames and pass on the batches that fill.  */
static bool
take_frames (struct deframer *deframer, const uint8_t *frames, size_t n,
             struct diag *diag)
{
  while (n)
    {
      size_t round = MIN (n, ROUND_FRAMES);
      size_t done = unpack (deframer, frames, round);
      bool at_barrier = done < round;
      if (!deliver (deframer, at_barrier ? 1 : BATCH_SIZE, diag))
        return false;
      if (at_barrier)
        {
          deframer->id = NULL_ID;
          if (!deframer->receiver.gap (deframer->receiver.data, diag))
            return false;
          done++;
        }
      frames += done * FRAME_SIZE;
      n -= done;
    }
  return true;
}

bool
deframer_write (struct deframer *deframer, const uint8_t *bytes, size_t size,
                struct diag *diag)
{
  while (size)
    {
      size_t used;
      bool ok = true;
      if (deframer->partial_size == 0 && size >= 2 * (size_t)FRAME_SIZE)
        {
          size_t n = size / FRAME_SIZE - 1;
          ok = take_frames (deframer, bytes, n, diag);
          used = n * FRAME_SIZE;
        }
      else
        {
          used = MIN (size, FRAME_SIZE - deframer->partial_size);
          memcpy (deframer->partial + deframer->partial_size, bytes, used);
          deframer->partial_size
              = (deframer->partial_size + used) % FRAME_SIZE;
          if (deframer->partial_size == 0)
            ok = take_frames (deframer, deframer->partial, 1, diag);
        }
      if (!ok)
        return false;
      bytes += used;
      size -= used;
    }
  return true;
}

bool
deframer_flush (struct deframer *deframer, struct diag *diag)
{
  return deliver (deframer, 1, diag);
}

bool
deframer_reset (struct deframer *deframer, struct diag *diag)
{
  deframer->id = NULL_ID;
  deframer->partial_size = 0;
  return deliver (deframer, 1, diag);
}
