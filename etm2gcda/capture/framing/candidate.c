/* Unwrap some bytes in one way, and measure how orderly the streams are.  */

#include "config.h"

#include "etm2gcda/capture/framing/candidate.h"

#include <math.h>

#include "etm2gcda/capture/framing/unwrap.h"
#include "etm2gcda/capture/itm/packet.h"

enum
{
  /* A formatter that repeats its ID does so within this many bytes.  */
  BYTES_BETWEEN_IDS = 256,
  /* What a sync, and a start on a frame boundary, are worth in bits.  */
  SYNC_BITS = 48,
  ALIGNED_BITS = 64,
  /* A Cortex-M's TPIU opens most frames with an ID, and no formatter avoids
     that.  On short parts of the STM32 capture, entropy alone picks a wrong
     phase, since most of its bytes are padding.  */
  OPENING_ID_BITS = 8,
  /* Bytes that are not ITM may hold a few samples by chance, but then have
     more faults than that.  */
  FEWEST_SAMPLES = 4,
  SAMPLES_PER_FAULT = 2
};

static bool
collect (void *data, unsigned trace_id, const uint8_t *bytes, size_t size,
         struct diag *diag)
{
  struct id_streams *streams = data;
  size_t held = streams->of[trace_id].n;
  (void)diag;
  VEC_RESERVE (&streams->of[trace_id], held + size);
  memcpy (streams->of[trace_id].items + held, bytes, size);
  streams->of[trace_id].n += size;
  return true;
}

static bool
ignore_gap (void *data, struct diag *diag)
{
  (void)data;
  (void)diag;
  return true;
}

struct candidate
candidate_unwrap (unwrapper_maker *make, struct wrapping wrapping,
                  const uint8_t *head, size_t size, struct id_streams *streams)
{
  struct diag unused = { 0 };
  struct unwrapper *unwrapper = make (
      wrapping, (struct frame_receiver){ collect, ignore_gap, streams });
  unwrapper->write (unwrapper, head, size, &unused);
  unwrapper->finish (unwrapper, &unused);
  struct candidate candidate = { .wrapping = wrapping,
                                 .n_faults = unwrapper->n_faults,
                                 .n_full_syncs = unwrapper->n_full_syncs };
  unwrapper->destroy (unwrapper);
  return candidate;
}

void
id_streams_fini (struct id_streams *streams)
{
  for (size_t id = 0; id < N_TRACE_IDS; id++)
    VEC_FINI (&streams->of[id]);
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
   do.  */
static unsigned
choose_first_id (const struct id_streams *streams)
{
  unsigned n_named = 0, named = 0;
  for (unsigned id = 1; id <= TRACE_ID_MAX; id++)
    if (streams->of[id].n)
      {
        n_named++;
        named = id;
      }
  if (n_named == 1)
    return named;
  return n_named == 0 || streams->of[UNNAMED_ID].n > BYTES_BETWEEN_IDS
             ? UNNAMED_ID
             : 0;
}

/* Add the stream of SIZE BYTES to the measures of CANDIDATE.  */
static void
measure (struct candidate *candidate, const uint8_t *bytes, size_t size)
{
  size_t syncs_before = syncs_sure (&candidate->syncs);
  syncs_count (bytes, size, &candidate->syncs);
  candidate->n_ids++;
  candidate->n_synced_ids += syncs_sure (&candidate->syncs) > syncs_before;
  struct itm_census itm = itm_census_take (bytes, size, NULL);
  if (itm_census_is_sound (&itm) && itm_census_samples (&itm) >= FEWEST_SAMPLES
      && itm_census_samples (&itm) > SAMPLES_PER_FAULT * itm.of[ITM_FAULT])
    candidate->n_samples += itm_census_samples (&itm);
  candidate->bits += entropy_bits (bytes, size);
}

/* Return how many frames of the SIZE bytes at HEAD, if they start at PHASE,
   open with an ID that has data in STREAMS.  */
static size_t
count_opening_ids (const struct id_streams *streams, const uint8_t *head,
                   size_t size, unsigned phase)
{
  size_t count = 0;
  for (size_t at = phase; at < size; at += FRAME_SIZE)
    count += head[at] & 1 && streams->of[head[at] >> 1].n;
  return count;
}

struct candidate
candidate_try (unwrapper_maker *make, struct wrapping wrapping,
               const uint8_t *head, size_t size)
{
  struct id_streams streams = { 0 };
  struct candidate candidate
      = candidate_unwrap (make, wrapping, head, size, &streams);
  candidate.wrapping.first_id = choose_first_id (&streams);
  candidate.opens_with_id
      = wrapping.phase == 0 && streams.of[UNNAMED_ID].n == 0;
  size_t n_bytes = 0;
  for (size_t id = 0; id < N_TRACE_IDS; id++)
    if (streams.of[id].n)
      {
        measure (&candidate, streams.of[id].items, streams.of[id].n);
        n_bytes += streams.of[id].n;
      }
  if (wrapping.kind == WRAPPING_FRAMES)
    candidate.n_opening_ids
        = count_opening_ids (&streams, head, size, wrapping.phase);
  id_streams_fini (&streams);

  /* Scale to the head's size, so that losing a frame gains nothing.  */
  candidate.bits *= (double)size / (double)MAX (n_bytes, 1);
  candidate.bits -= (double)candidate.syncs.all * SYNC_BITS
                    + (wrapping.phase == 0 ? ALIGNED_BITS : 0);
  return candidate;
}

/* Return whether the frames of A are likelier than those of B.  */
static bool
is_likelier (const struct candidate *a, const struct candidate *b)
{
  size_t a_syncs = syncs_sure (&a->syncs), b_syncs = syncs_sure (&b->syncs);
  if (a_syncs != b_syncs)
    return a_syncs > b_syncs;
  if (a->n_faults != b->n_faults)
    return a->n_faults < b->n_faults;
  /* The frame that a phase drops may hold a few samples.  */
  if (MAX (a->n_samples, b->n_samples)
      > MIN (a->n_samples, b->n_samples) + FRAME_SIZE / 2)
    return a->n_samples > b->n_samples;
  if ((a->n_ids == 0) != (b->n_ids == 0))
    return b->n_ids == 0;
  /* Phases of one parity see the same IDs.  */
  if (a->wrapping.phase % 2 != b->wrapping.phase % 2)
    return a->n_ids != b->n_ids ? a->n_ids < b->n_ids : a->bits < b->bits;
  return a->bits - (double)a->n_opening_ids * OPENING_ID_BITS
         < b->bits - (double)b->n_opening_ids * OPENING_ID_BITS;
}

struct candidate
candidate_best_phase (enum wrapping_kind kind, unsigned phases,
                      const uint8_t *head, size_t size)
{
  struct candidate best[2] = { 0 };
  bool is_set[2] = { false, false };
  for (unsigned phase = 0; phase < FRAME_SIZE; phase++)
    if (phases >> phase & 1)
      {
        struct wrapping wrapping
            = { .kind = kind, .phase = phase, .first_id = UNNAMED_ID };
        struct candidate candidate
            = candidate_try (unwrapper_new, wrapping, head, size);
        if (!is_set[phase % 2] || is_likelier (&candidate, &best[phase % 2]))
          best[phase % 2] = candidate;
        is_set[phase % 2] = true;
      }
  return best[!is_set[0] || (is_set[1] && is_likelier (&best[1], &best[0]))];
}

size_t
candidate_count_reserved (const uint8_t *bytes, size_t size)
{
  size_t count = 0;
  for (size_t at = 0; at < size; at += 2)
    count += bytes[at] & (bytes[at] >> 1 > TRACE_ID_MAX)
             & (bytes[at] != ERASED_BYTE);
  return count;
}
