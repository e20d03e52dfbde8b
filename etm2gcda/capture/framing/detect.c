/* Tell how a dump from a buffer or a probe is wrapped.

   Most of these formats have no signature, and frames without syncs do not
   even show where they start.  So the head of the file is unwrapped in every
   way, and the way that yields the most orderly streams wins.  */

#include "config.h"

#include "etm2gcda/capture/framing/detect.h"

#include <string.h>

#include "etm2gcda/capture/framing/candidate.h"
#include "etm2gcda/capture/framing/oflow.h"
#include "etm2gcda/capture/framing/realign.h"
#include "gcov-io/support/cursor.h"

enum
{
  /* The head grows from the first size to the second, until it has enough
     syncs or enough PC samples.  */
  HEAD_MIN = 32 << 10,
  HEAD_MAX = 2 << 20,
  ENOUGH_SYNCS = 3,
  ENOUGH_SAMPLES = 16,
  /* A live input that pauses is judged if it has this many bytes.  Unless it
     is OFLOW or cannot be frames, it needs the second number: with half of
     that, the STM32 capture is sometimes given a wrong phase.  */
  LIVE_HEAD_MIN = 128,
  LIVE_HEAD_SURE = 1 << 10,
  /* Bytes that are no frames seem to name most IDs.  Frames that do name more
     than this many show it by the syncs of several.  */
  PLAUSIBLE_IDS = 16,
  BYTES_PER_ID = 32,
  MANY_SYNCED_IDS = 4,
  /* Full syncs that are no chance mostly fall between frames.  */
  SYNCS_PER_FAULT = 4,
  /* Joined dumps may each end inside a frame, but are not smaller than this.
   */
  BYTES_PER_CUT_DUMP = 2 << 10,
  /* Barriers are rare; an idle port may send as many syncs all the time.  */
  BYTES_PER_BARRIER = 512,
  /* Frames may lose a byte, but seldom within a piece of this size.  A piece
     is no frames if it has this many reserved IDs at either parity.  */
  PIECE_SIZE = 1 << 10,
  PIECE_RESERVED_IDS = 3
};

/* How a head is wrapped, and how sure that is.  */
struct verdict
{
  struct candidate best;
  /* More bytes could well change it, so a live input is waited for.  */
  bool is_tentative;
  bool is_toss_up; /* The user should be told of the other reading.  */
};

static struct candidate
try_plain (enum wrapping_kind kind, const uint8_t *head, size_t size)
{
  return candidate_try (unwrapper_new, (struct wrapping){ .kind = kind }, head,
                        size);
}

/* Return the candidate of KIND in its likeliest phase.  */
static struct candidate
try_phases (enum wrapping_kind kind, const uint8_t *head, size_t size)
{
  /* A parity that names no reserved ID, where the other does, is right.  */
  size_t even = candidate_count_reserved (head, size);
  size_t odd = size ? candidate_count_reserved (head + 1, size - 1) : 0;
  unsigned phases = even == 0 && odd > size / FRAME_SIZE   ? EVEN_PHASES
                    : odd == 0 && even > size / FRAME_SIZE ? ODD_PHASES
                                                           : ALL_PHASES;
  return candidate_best_phase (kind, phases, head, size);
}

static size_t
sure_syncs (const struct candidate *candidate)
{
  return syncs_sure (&candidate->syncs);
}

/* Return whether FRAMED, which is of SIZE bytes, could be real frames.  */
static bool
is_orderly (const struct candidate *framed, size_t size)
{
  /* The frames around a shift may name some IDs that are not there.  */
  size_t most_ids = PLAUSIBLE_IDS * (framed->n_shifts ? 2 : 1);
  return framed->n_ids >= 1
         && (framed->n_ids <= MIN (most_ids, size / BYTES_PER_ID)
             || framed->n_synced_ids >= MANY_SYNCED_IDS);
}

/* Return the likeliest candidate of frames without port syncs.  No one phase
   fits a head that has lost bytes, so try following the shifts too.  */
static struct candidate
try_unsynced_frames (const uint8_t *head, size_t size)
{
  struct candidate fixed = try_phases (WRAPPING_FRAMES, head, size);
  if (fixed.n_faults == 0 && fixed.n_ids <= 1)
    return fixed;
  size_t start_size = MIN (size, 2 * (size_t)PIECE_SIZE);
  struct wrapping start
      = try_phases (WRAPPING_FRAMES, head, start_size).wrapping;
  start.first_id = UNNAMED_ID;
  struct candidate shifting = candidate_try (realigner_new, start, head, size);
  /* A bare stream would be shifted at nearly every sync.  */
  bool is_rare = shifting.syncs.all > 2 * shifting.n_faults
                 || shifting.n_samples > ENOUGH_SAMPLES * shifting.n_faults
                 || shifting.n_faults == 1;
  if (!is_rare || shifting.n_ids * 2 > fixed.n_ids
      || shifting.syncs.all < fixed.syncs.all)
    return fixed;
  shifting.n_shifts = shifting.n_faults;
  shifting.n_faults = 0;
  return shifting;
}

/* Return whether the SIZE bytes at HEAD have full syncs other than the
   barriers of a buffer.  */
static bool
has_port_syncs (const uint8_t *head, size_t size)
{
  size_t n_barriers = 0;
  for (size_t at = 0; size - at >= sizeof (uint32_t); at++)
    {
      /* Only the last byte of a sync is rare.  */
      const size_t n_before = sizeof (uint32_t) - 1;
      const uint8_t *last = memchr (head + at + n_before, FRAME_SYNC >> 24,
                                    size - at - n_before);
      if (!last)
        break;
      size_t start = at = (size_t)(last - head) - n_before;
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
    return try_unsynced_frames (head, size);
  struct candidate port = try_phases (WRAPPING_TPIU, head, size);
  if (port.n_faults == 0)
    return port;
  struct candidate blocks = try_phases (WRAPPING_DSTREAM, head, size);
  return blocks.n_faults * 2 < port.n_faults ? blocks : port;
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

/* Return whether no piece of the SIZE bytes at HEAD can be frames.  */
static bool
rules_out_frames (const uint8_t *head, size_t size)
{
  size_t at = 0;
  do
    {
      size_t piece = MIN (size - at, PIECE_SIZE);
      if (piece == 0
          || candidate_count_reserved (head + at, piece) < PIECE_RESERVED_IDS
          || candidate_count_reserved (head + at + 1, piece - 1)
                 < PIECE_RESERVED_IDS)
        return false;
      at += piece;
    }
  while (size - at >= PIECE_SIZE);
  return true;
}

/* Choose between the candidates FRAMED and BARE for the SIZE bytes at HEAD. */
static struct verdict
choose (struct candidate framed, struct candidate bare, const uint8_t *head,
        size_t size)
{
  bool is_short = size < LIVE_HEAD_SURE;
  struct verdict is_framed = { .best = framed, .is_tentative = is_short };
  struct verdict is_bare = { .best = bare, .is_tentative = is_short };
  if (framed.n_full_syncs > SYNCS_PER_FAULT * (framed.n_faults + 1))
    return is_framed;

  /* Frames break most syncs and samples, and so does deframing what is
     bare.  */
  bool orderly = framed.n_faults == 0 && is_orderly (&framed, size);
  if (sure_syncs (&framed) <= sure_syncs (&bare)
      && bare.n_samples > framed.n_samples)
    return is_bare;
  bool has_few_faults = framed.n_faults <= 1 + size / BYTES_PER_CUT_DUMP;
  if (sure_syncs (&framed) >= sure_syncs (&bare)
      && (framed.n_samples > bare.n_samples
          || (has_few_faults && is_orderly (&framed, size)
              && avoids_ids (&framed, head, size))
          || (orderly && framed.n_synced_ids >= MANY_SYNCED_IDS)))
    return is_framed;
  size_t bare_score = syncs_score (&bare.syncs),
         score = syncs_score (&framed.syncs);
  if (!orderly)
    return score > bare_score + bare_score / 4 + 1 ? is_framed : is_bare;
  if (score != bare_score)
    return score > bare_score ? is_framed : is_bare;

  is_framed.is_tentative = is_bare.is_tentative = true;
  if (framed.opens_with_id || framed.wrapping.kind != WRAPPING_FRAMES)
    return is_framed;
  is_framed.is_toss_up = is_bare.is_toss_up = score != 0;
  return framed.bits < bare.bits ? is_framed : is_bare;
}

/* Judge the SIZE bytes at HEAD, which are not OFLOW.  */
static struct verdict
judge_plain (const uint8_t *head, size_t size)
{
  struct candidate bare = try_plain (WRAPPING_BARE, head, size);
  if (sure_syncs (&bare) && rules_out_frames (head, size)
      && !has_port_syncs (head, size))
    return (struct verdict){ .best = bare };
  return choose (try_frames (head, size), bare, head, size);
}

/* Judge the SIZE bytes of OFLOW at HEAD.  A probe that is not told to take
   frames apart sends them whole, under one tag.  */
static struct verdict
judge_oflow (const uint8_t *head, size_t size)
{
  struct verdict verdict = { .best = try_plain (WRAPPING_OFLOW, head, size) };
  if (verdict.best.n_ids != 1)
    return verdict;

  unsigned tag = verdict.best.wrapping.first_id;
  struct id_streams streams = { 0 };
  candidate_unwrap (unwrapper_new, verdict.best.wrapping, head, size,
                    &streams);
  struct verdict inner
      = judge_plain (streams.of[tag].items, streams.of[tag].n);
  id_streams_fini (&streams);
  inner.best.wrapping.oflow_tag = tag;
  if (inner.best.wrapping.kind != WRAPPING_BARE && !inner.is_toss_up
      && (sure_syncs (&inner.best) || inner.best.n_samples
          || inner.best.n_full_syncs))
    return inner;
  verdict.is_tentative = inner.is_tentative && tag == OFLOW_DEFAULT_TAG;
  return verdict;
}

/* Judge the SIZE bytes at HEAD, which have the wrapping *KIND unless that is
   NULL.  */
static struct verdict
judge (const enum wrapping_kind *kind, const uint8_t *head, size_t size)
{
  if (kind ? *kind == WRAPPING_OFLOW : oflow_detect (head, size))
    return judge_oflow (head, size);
  if (!kind)
    return judge_plain (head, size);
  struct candidate best = *kind == WRAPPING_FRAMES
                              ? try_unsynced_frames (head, size)
                              : try_phases (*kind, head, size);
  return (struct verdict){ .best = best,
                           .is_tentative = size < LIVE_HEAD_SURE };
}

/* Return whether VERDICT, on the first SIZE bytes of a live input, can stand.
   Until there is a sync or a sample, waiting holds nothing back.  */
static bool
is_clear (const struct verdict *verdict, size_t size)
{
  const struct candidate *best = &verdict->best;
  return size >= LIVE_HEAD_MIN && !verdict->is_tentative
         && (sure_syncs (best) || best->syncs.all >= ENOUGH_SYNCS
             || best->n_samples >= ENOUGH_SAMPLES);
}

/* Return whether the SIZE bytes at HEAD are the unused part of a buffer.  */
static bool
is_blank (const uint8_t *head, size_t size)
{
  return size && (head[0] == 0 || head[0] == ERASED_BYTE)
         && memcmp (head, head + 1, size - 1) == 0;
}

/* Set *VERDICT for IN, from as long a head as it takes.  */
static bool
judge_input (struct input *in, const enum wrapping_kind *kind,
             struct verdict *verdict, struct diag *diag)
{
  for (size_t wanted = HEAD_MIN, judged = SIZE_MAX;;)
    {
      const uint8_t *head;
      size_t size;
      bool paused;
      if (!input_peek_or_pause (in, wanted, &head, &size, &paused, diag))
        return false;
      /* How much a pipe happens to hold must not matter.  */
      size = MIN (size, wanted);
      if (size == HEAD_MIN && is_blank (head, size))
        {
          /* Half a head keeps every alignment, and the zeros of a sync.  */
          input_consume (in, HEAD_MIN / 2);
          judged = SIZE_MAX;
          continue;
        }
      if (size != judged)
        *verdict = judge (kind, head, size);
      judged = size;

      if (paused ? is_clear (verdict, size)
                 : size < wanted || wanted >= HEAD_MAX
                       || verdict->best.syncs.all >= ENOUGH_SYNCS
                       || verdict->best.n_samples >= ENOUGH_SAMPLES)
        return true;
      if (!paused)
        wanted *= 4;
      else if (!input_checkpoint (in, diag))
        return false;
    }
}

bool
detect_wrapping (struct input *in, const enum wrapping_kind *kind,
                 struct wrapping *wrapping, struct diag *diag)
{
  struct verdict verdict = { .best.wrapping.kind = WRAPPING_BARE };
  if (!(kind && *kind == WRAPPING_BARE)
      && !judge_input (in, kind, &verdict, diag))
    return false;
  if (verdict.is_toss_up)
    diag_note (diag,
               "it has as many sync sequences when read as frames as when "
               "read as a bare stream; \"%s\" is assumed, and "
               "--input-format=frames or --input-format=bare settles it",
               wrapping_name (verdict.best.wrapping.kind));
  *wrapping = verdict.best.wrapping;
  return true;
}

bool
detect_itm_wrapping (struct input *in, struct wrapping *wrapping,
                     struct diag *diag)
{
  struct verdict verdict;
  if (!judge_input (in, NULL, &verdict, diag))
    return false;
  bool is_wrapped = verdict.best.n_samples || sure_syncs (&verdict.best)
                    || verdict.best.wrapping.kind == WRAPPING_OFLOW;
  *wrapping = is_wrapped ? verdict.best.wrapping
                         : (struct wrapping){ .kind = WRAPPING_BARE };
  return true;
}

struct unwrapper *
detect_unwrapper_new (struct wrapping wrapping, struct frame_receiver receiver)
{
  struct unwrapper *unwrapper = wrapping.kind == WRAPPING_FRAMES
                                    ? realigner_new (wrapping, receiver)
                                    : unwrapper_new (wrapping, receiver);
  return wrapping.oflow_tag
             ? oflow_new (receiver, wrapping.oflow_tag, unwrapper)
             : unwrapper;
}
