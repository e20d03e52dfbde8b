/* Tell how a dump from a buffer or a probe is wrapped.

   Most of these formats have no signature, and frames without syncs do not
   even show where they start.  So the head of the file is unwrapped in every
   way, and the way that yields the most orderly streams wins.  */

#include "config.h"

#include "etm2gcda/capture/framing/detect.h"

#include <math.h>
#include <string.h>

#include "etm2gcda/capture/framing/oflow.h"
#include "etm2gcda/capture/syncs.h"
#include "gcov-io/support/cursor.h"

enum
{
  /* The head grows from the first size to the second, until it has syncs.  */
  HEAD_MIN = 32 << 10,
  HEAD_MAX = 2 << 20,
  ENOUGH_SYNCS = 3,
  /* Bytes that are no frames seem to name most IDs.  */
  PLAUSIBLE_IDS = 16,
  BYTES_PER_ID = 32,
  BYTES_BETWEEN_IDS = 256,
  /* Full syncs that are no chance mostly fall between frames.  */
  SYNCS_PER_FAULT = 4,
  /* What a sync, and a start on a frame boundary, are worth in bits.  */
  SYNC_BITS = 48,
  ALIGNED_BITS = 64,
  /* Barriers are rare; an idle port may send as many syncs all the time.  */
  BYTES_PER_BARRIER = 512
};

/* What one way of unwrapping yields.  */
struct candidate
{
  struct wrapping wrapping;
  struct sync_census syncs;
  uint64_t n_faults, n_full_syncs;
  unsigned n_ids;
  bool opens_with_id;
  /* The size of the streams under an ideal code for single bytes.  A wrong
     phase scrambles low bits and mixes in flags, which raises it.  */
  double bits;
};

typedef VEC (uint8_t) byte_vec;

static bool
collect (void *data, unsigned trace_id, const uint8_t *bytes, size_t size,
         struct diag *diag)
{
  byte_vec *stream = (byte_vec *)data + trace_id;
  (void)diag;
  VEC_RESERVE (stream, stream->n + size);
  memcpy (stream->items + stream->n, bytes, size);
  stream->n += size;
  return true;
}

static bool
ignore_gap (void *data, struct diag *diag)
{
  (void)data;
  (void)diag;
  return true;
}

static double
entropy_bits (const uint8_t *bytes, size_t size)
{
  size_t counts[UINT8_MAX + 1] = { 0 };
  double bits = 0;
  for (size_t i = 0; i < size; i++)
    counts[bytes[i]]++;
  for (size_t i = 0; i < ARRAY_SIZE (counts); i++)
    if (counts[i])
      bits += (double)counts[i] * log2 ((double)size / (double)counts[i]);
  return bits;
}

/* Return who should have the data before the first ID, given the STREAMS of a
   candidate.  Formatters should repeat the ID every few frames, but not all
   do. */
static unsigned
choose_first_id (const byte_vec *streams)
{
  const byte_vec *unnamed = &streams[UNNAMED_ID];
  unsigned n_named = 0, named = 0;
  for (unsigned id = 1; id <= TRACE_ID_MAX; id++)
    if (streams[id].n)
      {
        n_named++;
        named = id;
      }
  if (n_named == 1)
    return named;
  return n_named == 0 || unnamed->n > BYTES_BETWEEN_IDS ? UNNAMED_ID : 0;
}

static struct candidate
try_wrapping (struct wrapping wrapping, const uint8_t *head, size_t size)
{
  struct candidate candidate = { .wrapping = wrapping };
  struct diag unused = { 0 };
  byte_vec streams[N_TRACE_IDS] = { 0 };
  struct unwrapper *unwrapper = unwrapper_new (
      wrapping, (struct frame_receiver){ collect, ignore_gap, streams });
  unwrapper->write (unwrapper, head, size, &unused);
  unwrapper->finish (unwrapper, &unused);
  candidate.n_faults = unwrapper->n_faults;
  candidate.n_full_syncs = unwrapper->n_full_syncs;
  unwrapper->destroy (unwrapper);

  candidate.wrapping.first_id = choose_first_id (streams);
  candidate.opens_with_id = wrapping.phase == 0 && streams[UNNAMED_ID].n == 0;
  size_t n_bytes = 0;
  for (byte_vec *stream = streams; stream < streams + N_TRACE_IDS; stream++)
    {
      candidate.n_ids += stream->n != 0;
      n_bytes += stream->n;
      syncs_count (stream->items, stream->n, &candidate.syncs);
      candidate.bits += entropy_bits (stream->items, stream->n);
      VEC_FINI (stream);
    }
  /* Scale to the head's size, so that losing a frame gains nothing.  */
  candidate.bits *= (double)size / (double)MAX (n_bytes, 1);
  candidate.bits -= (double)candidate.syncs.all * SYNC_BITS
                    + (wrapping.phase == 0 ? ALIGNED_BITS : 0);
  return candidate;
}

/* Return how many of CANDIDATE's syncs are too long to be chance.  */
static size_t
sure_syncs (const struct candidate *candidate)
{
  return candidate->syncs.with_info + candidate->syncs.with_isync;
}

/* Return whether the frames of A are likelier than those of B.  */
static bool
is_likelier (const struct candidate *a, const struct candidate *b)
{
  size_t a_syncs = sure_syncs (a), b_syncs = sure_syncs (b);
  if (a_syncs != b_syncs)
    return a_syncs > b_syncs;
  if (a->n_faults != b->n_faults)
    return a->n_faults < b->n_faults;
  if ((a->n_ids == 0) != (b->n_ids == 0))
    return b->n_ids == 0;
  /* Phases of one parity see the same IDs.  */
  if (a->wrapping.phase % 2 != b->wrapping.phase % 2 && a->n_ids != b->n_ids)
    return a->n_ids < b->n_ids;
  return a->bits < b->bits;
}

/* Return the candidate of KIND in its likeliest phase.  */
static struct candidate
try_phases (enum wrapping_kind kind, const uint8_t *head, size_t size)
{
  struct candidate best[2];
  for (unsigned phase = 0; phase < FRAME_SIZE; phase++)
    {
      struct candidate candidate = try_wrapping (
          (struct wrapping){ kind, phase, UNNAMED_ID }, head, size);
      if (phase < 2 || is_likelier (&candidate, &best[phase % 2]))
        best[phase % 2] = candidate;
    }
  return best[is_likelier (&best[1], &best[0])];
}

/* Return whether the SIZE bytes at HEAD have full syncs other than the
   barriers of a buffer.  */
static bool
has_port_syncs (const uint8_t *head, size_t size)
{
  size_t n_barriers = 0;
  for (size_t at = 0; size - at >= sizeof (uint32_t); at++)
    {
      size_t start = at;
      while (size - at >= sizeof (uint32_t)
             && load_le32 (head + at) == FRAME_SYNC)
        at += sizeof (uint32_t);
      if (at == start)
        continue;
      if (size - at < sizeof (uint32_t))
        break;
      if (at - start != FRAME_SIZE)
        return true;
      n_barriers++;
    }
  return n_barriers > 1 + size / BYTES_PER_BARRIER;
}

/* Return the likeliest candidate of those that find frames in HEAD.  */
static struct candidate
try_frames (const uint8_t *head, size_t size)
{
  if (!has_port_syncs (head, size))
    return try_phases (WRAPPING_FRAMES, head, size);
  struct candidate port = try_phases (WRAPPING_TPIU, head, size);
  if (port.n_faults == 0)
    return port;
  struct candidate blocks = try_phases (WRAPPING_DSTREAM, head, size);
  return blocks.n_faults * 2 < port.n_faults ? blocks : port;
}

static size_t
sync_score (const struct candidate *candidate)
{
  return candidate->syncs.all + 3 * sure_syncs (candidate);
}

/* Return whether the SIZE bytes at HEAD have many values that would be IDs at
   an even offset, while the candidate FRAMED found few IDs.  That is no
   chance. */
static bool
avoids_ids (const struct candidate *framed, const uint8_t *head, size_t size)
{
  bool is_seen[UINT8_MAX + 1] = { false };
  unsigned n_seen = 0;
  for (size_t i = 0; i < size; i++)
    is_seen[head[i]] = true;
  for (unsigned id = 1; id <= TRACE_ID_MAX; id++)
    n_seen += is_seen[2 * id + 1];
  return n_seen >= 3 * framed->n_ids + 8;
}

/* Return the likeliest candidate of any kind.  Set *UNSURE if it was close. */
static struct candidate
try_all (const uint8_t *head, size_t size, bool *unsure)
{
  *unsure = false;
  if (oflow_detect (head, size))
    return try_wrapping ((struct wrapping){ .kind = WRAPPING_OFLOW }, head,
                         size);

  struct candidate framed = try_frames (head, size);
  bool orderly = framed.n_faults == 0 && framed.n_ids >= 1
                 && framed.n_ids <= MIN (PLAUSIBLE_IDS, size / BYTES_PER_ID);
  if (framed.n_full_syncs > SYNCS_PER_FAULT * (framed.n_faults + 1))
    return framed;

  /* Frames break most syncs, and so does deframing what is bare.  */
  struct candidate bare
      = try_wrapping ((struct wrapping){ .kind = WRAPPING_BARE }, head, size);
  if (orderly && sure_syncs (&framed) >= sure_syncs (&bare)
      && avoids_ids (&framed, head, size))
    return framed;
  size_t bare_score = sync_score (&bare), score = sync_score (&framed);
  if (!orderly)
    return score > bare_score + bare_score / 4 + 1 ? framed : bare;
  if (score != bare_score)
    return score > bare_score ? framed : bare;
  if (framed.opens_with_id || framed.wrapping.kind != WRAPPING_FRAMES)
    return framed;
  *unsure = score != 0;
  return framed.bits < bare.bits ? framed : bare;
}

/* Pass over the start of IN while it is all zeros, as the unused part of a
   buffer is.  Steps of half a head keep every alignment, and keep a sync.  */
static bool
skip_zeros (struct input *in, struct diag *diag)
{
  for (;;)
    {
      const uint8_t *head;
      size_t size;
      if (!input_peek (in, HEAD_MIN, &head, &size, diag))
        return false;
      if (size < HEAD_MIN || head[0]
          || memcmp (head, head + 1, HEAD_MIN - 1) != 0)
        return true;
      input_consume (in, HEAD_MIN / 2);
    }
}

bool
detect_wrapping (struct input *in, const enum wrapping_kind *kind,
                 struct wrapping *wrapping, struct diag *diag)
{
  if (kind && (*kind == WRAPPING_BARE || *kind == WRAPPING_OFLOW))
    {
      *wrapping = (struct wrapping){ .kind = *kind };
      return true;
    }

  if (!skip_zeros (in, diag))
    return false;
  struct candidate best;
  bool unsure = false;
  for (size_t wanted = HEAD_MIN;; wanted *= 4)
    {
      const uint8_t *head;
      size_t size;
      if (!input_peek (in, wanted, &head, &size, diag))
        return false;
      /* How much a pipe happens to hold must not matter.  */
      size = MIN (size, wanted);
      best = kind ? try_phases (*kind, head, size)
                  : try_all (head, size, &unsure);
      if (size < wanted || wanted >= HEAD_MAX
          || best.syncs.all >= ENOUGH_SYNCS)
        break;
    }
  if (unsure)
    diag_note (diag,
               "it has as many sync sequences when read as frames as when "
               "read as a bare stream; \"%s\" is assumed, and "
               "--input-format=frames or --input-format=bare settles it",
               wrapping_name (best.wrapping.kind));
  *wrapping = best.wrapping;
  return true;
}
