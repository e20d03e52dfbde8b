/* Find the frames again after bytes were lost from a stream that has no full
   syncs, such as SWO.

   There are two signs that the frames have shifted.  After a shift by an odd
   number, data is taken for IDs, so IDs appear that were never seen.  After
   any shift, the next sync sequence of a trace unit is whole only in the new
   phase.  Frames are held back until a whole sync sequence vouches for them,
   so that those after the loss can still be dropped.
   doc/internals/capture.md has an example.  */

#include "config.h"

#include "etm2gcda/capture/framing/realign.h"

#include "etm2gcda/capture/framing/candidate.h"
#include "etm2gcda/capture/framing/tpiu.h"
#include "gcov-io/support/cursor.h"

enum
{
  /* The held bytes are looked at each time that this many more have come.  */
  BATCH_SIZE = 32 << 10,
  /* Frames that nothing has vouched for are held for this long, at most.  */
  HOLD_MAX = 64 << 10,
  /* Phases are compared on this many bytes.  */
  PHASE_WINDOW = 4 << 10,
  /* A new ID is judged by this many bytes.  A stream is taken to have shifted
     if they show one of the signs this many times.  */
  ID_WINDOW = 512,
  ID_SIGNS = 4,
  /* An odd shift shows an ID within this many bytes, as only a run of even
     bytes can hide it.  */
  ODD_SHIFT_MARGIN = 256,
  /* Three frames hold any sync sequence that ends in the second.  */
  SYNC_SPAN = 3 * FRAME_SIZE,
  /* An ID or a frame's last byte may split a sync's zeros.  This many in a row
     make a place worth a look.  */
  RAW_SYNC_ZEROS = 3,
  /* Start this far before a sync, so as to see the ID that it belongs to.  */
  LEAD_IN = 8 * FRAME_SIZE,
  SYNC_LAST_BYTE = 0x7f
};

struct realigner
{
  struct unwrapper base;
  struct frame_receiver receiver;
  struct unwrapper *frames; /* It is given whole frames only.  */
  bool is_known[N_TRACE_IDS];
  bool has_passed_on; /* FRAMES has been given something.  */
  /* The stream has half syncs.  It is then a trace port's, and FRAMES realigns
     it by its full syncs.  */
  bool is_port;
  /* The input has only paused, so a sign that needs more bytes can wait for
     them.  IS_WAITING says that the next frame has such a sign.  */
  bool may_wait, is_waiting;
  uint64_t n_shifts;

  /* The fields that follow are offsets in HELD, in ascending order.  */
  VEC (uint8_t) held;
  size_t passed;  /* The bytes before this were passed on or dropped.  */
  size_t vouched; /* The frames before this are known to be in phase.  */
  size_t next;    /* The next frame to look at starts here.  */
  /* A sign that came to nothing is not looked for again before these.  */
  size_t next_id_check, next_sync_check;
  size_t next_batch; /* Look again when HELD has this many bytes.  */
};

/* Pass on the held bytes before END.  */
static bool
pass_on (struct realigner *realigner, size_t end, struct diag *diag)
{
  size_t start = realigner->passed;
  if (end <= start)
    return true;
  realigner->passed = end;
  realigner->has_passed_on = true;
  return realigner->frames->write (
      realigner->frames, realigner->held.items + start, end - start, diag);
}

/* Return the offset MARGIN bytes before the next frame, or that up to which
   the frames are vouched for, if it is later.  */
static size_t
sound_up_to (const struct realigner *realigner, size_t margin)
{
  return realigner->next - MIN (margin, realigner->next - realigner->vouched);
}

/* Pass on the frames before SOUND_END, and go on after a gap with the frame at
   RESUME.  */
static bool
shift (struct realigner *realigner, size_t sound_end, size_t resume,
       struct diag *diag)
{
  /* This is a barrier, which is how frames say that trace is missing.  */
  static const uint8_t barrier[FRAME_SIZE]
      = { 0xff, 0xff, 0xff, 0x7f, 0xff, 0xff, 0xff, 0x7f,
          0xff, 0xff, 0xff, 0x7f, 0xff, 0xff, 0xff, 0x7f };
  if (!pass_on (realigner, sound_end, diag))
    return false;
  /* The phase may have been wrong from the start, which loses nothing.  */
  bool is_loss
      = realigner->has_passed_on || resume > realigner->passed + LEAD_IN;
  realigner->passed = realigner->vouched = realigner->next = resume;
  realigner->n_shifts += is_loss;
  if (realigner->has_passed_on)
    return realigner->frames->write (realigner->frames, barrier,
                                     sizeof barrier, diag);
  return !is_loss || realigner->receiver.gap (realigner->receiver.data, diag);
}

/* What the bytes at every second offset would be as IDs.  */
struct id_census
{
  size_t n_known;    /* How many bytes name a known ID other than 0.  */
  size_t n_new_ids;  /* How many different IDs that are not known they name. */
  size_t n_reserved; /* How many bytes name an ID that no source can have.  */
};

static struct id_census
count_ids (const struct realigner *realigner, const uint8_t *bytes,
           size_t size)
{
  struct id_census census
      = { .n_reserved = candidate_count_reserved (bytes, size) };
  bool is_seen[N_TRACE_IDS] = { false };
  for (size_t at = 0; at < size; at += 2)
    {
      unsigned id = bytes[at] >> 1;
      if (!(bytes[at] & 1) || id == 0)
        continue;
      census.n_known += realigner->is_known[id];
      census.n_new_ids += !realigner->is_known[id] && !is_seen[id];
      is_seen[id] = true;
    }
  return census;
}

/* The next frame names the new ID.  Shift if the known IDs have moved to odd
   offsets.  */
static bool
check_new_id (struct realigner *realigner, unsigned id, struct diag *diag)
{
  const uint8_t *frame = realigner->held.items + realigner->next;
  size_t left = realigner->held.n - realigner->next;
  size_t size = MIN (left, ID_WINDOW);
  struct id_census even = count_ids (realigner, frame, size);
  /* The loss may lie in this frame, so the new phase starts after it.  */
  struct id_census odd
      = count_ids (realigner, frame + FRAME_SIZE - 1, size - FRAME_SIZE + 1);
  bool has_weak_sign = even.n_new_ids >= ID_SIGNS
                       || (odd.n_known >= ID_SIGNS && even.n_known < ID_SIGNS);
  if (odd.n_new_ids == 0
      && (even.n_reserved >= ID_SIGNS || (has_weak_sign && size == ID_WINDOW)))
    {
      /* Phase 0 is preferred, and from here it means one byte lost.  */
      size = MIN (left, PHASE_WINDOW);
      struct candidate best = candidate_best_phase (
          WRAPPING_FRAMES, EVEN_PHASES, frame + FRAME_SIZE - 1,
          size - FRAME_SIZE + 1);
      /* Many sources that start at once have zeros at the odd offsets.  */
      struct candidate current
          = candidate_best_phase (WRAPPING_FRAMES, 1, frame, size);
      if (syncs_score (&best.syncs) >= syncs_score (&current.syncs))
        return shift (
            realigner, sound_up_to (realigner, ODD_SHIFT_MARGIN),
            MIN (realigner->next + FRAME_SIZE - 1 + best.wrapping.phase,
                 realigner->held.n),
            diag);
    }
  if (even.n_reserved < ID_SIGNS && id != N_TRACE_IDS - 1)
    realigner->is_known[id] = true;
  else
    realigner->next_id_check = realigner->next + ID_WINDOW / 2;
  return true;
}

/* Return whether the frames in the SYNC_SPAN bytes at FRAME hold a sync,
   if all their data is of one ID.  */
static bool
has_whole_sync (const uint8_t *frame)
{
  uint8_t data[SYNC_SPAN];
  size_t size = 0;
  for (const uint8_t *end = frame + SYNC_SPAN; frame < end;
       frame += FRAME_SIZE)
    for (size_t at = 0; at < FRAME_SIZE - 1; at++)
      if (at % 2)
        data[size++] = frame[at];
      else if (!(frame[at] & 1))
        data[size++] = frame[at] | (frame[FRAME_SIZE - 1] >> at / 2 & 1);
  return syncs_find (data, size, SHORT_SYNC_ZEROS) != 0;
}

/* A sync sequence may end in the next frame, at SYNC_END.  Let it vouch for
   the frames before it, or shift to a phase in which it is whole.  */
static bool
check_sync (struct realigner *realigner, size_t sync_end, struct diag *diag)
{
  const uint8_t *held = realigner->held.items;
  size_t start = sound_up_to (realigner, FRAME_SIZE);
  realigner->next_sync_check = sync_end + 1;
  if (start + SYNC_SPAN + FRAME_SIZE > realigner->held.n)
    return true;
  if (has_whole_sync (held + start))
    {
      realigner->vouched = start;
      return true;
    }

  /* Start a frame earlier, since a phase drops the bytes before it.  */
  start = sound_up_to (realigner, 2 * (size_t)FRAME_SIZE);
  unsigned phases = 0;
  for (unsigned phase = 1; phase < FRAME_SIZE; phase++)
    {
      size_t at = start + phase;
      at += at + 2 * (size_t)FRAME_SIZE <= sync_end ? FRAME_SIZE : 0;
      if (at + SYNC_SPAN <= realigner->held.n && has_whole_sync (held + at))
        phases |= 1U << phase;
    }
  if (!phases)
    return true;

  size_t size = MIN (realigner->held.n - start, PHASE_WINDOW);
  if (size < PHASE_WINDOW && realigner->may_wait)
    {
      realigner->is_waiting = true;
      realigner->next_sync_check = sync_end;
      return true;
    }
  struct candidate best
      = candidate_best_phase (WRAPPING_FRAMES, phases, held + start, size);
  struct candidate current
      = candidate_best_phase (WRAPPING_FRAMES, 1, held + start, size);
  if (syncs_score (&best.syncs) > syncs_score (&current.syncs)
      && best.n_faults <= current.n_faults
      && (best.bits < current.bits || best.n_ids < current.n_ids))
    return shift (realigner, sound_up_to (realigner, HOLD_MAX),
                  sound_up_to (realigner, LEAD_IN) + best.wrapping.phase,
                  diag);
  realigner->next_sync_check = sync_end + ID_WINDOW;
  return true;
}

/* Return the first ID that FRAME names and that is not known, or 0.  */
static inline unsigned
find_new_id (const struct realigner *realigner, const uint8_t *frame)
{
  for (size_t half = 0; half < FRAME_SIZE; half += sizeof (uint64_t))
    for (uint64_t flags = load_le64 (frame + half) & FRAME_ID_FLAGS; flags;
         flags &= flags - 1)
      {
        unsigned id = frame[half + (size_t)__builtin_ctzll (flags) / 8] >> 1;
        if (!realigner->is_known[id])
          return id;
      }
  return 0;
}

/* If erased memory or a full sync lies where the next frame is due, pass over
   it as the unwrapper of frames will, and return true.  Set IS_PORT if that
   frame has a half sync, or a full sync in it shows that it is out of phase.
 */
static bool
skip_ones (struct realigner *realigner)
{
  const uint8_t *held = realigner->held.items, *frame = held + realigner->next;
  size_t size = realigner->held.n - realigner->next, n_ones = 0;
  size_t first = 0;
  while (first < FRAME_SIZE && frame[first] != ERASED_BYTE)
    first += 2;
  while (first + n_ones < size && frame[first + n_ones] == ERASED_BYTE)
    n_ones++;
  size_t end = first + n_ones;
  bool ends_sync = end < size && frame[end] == SYNC_LAST_BYTE;
  if (first >= FRAME_SIZE || n_ones < sizeof (uint32_t) - ends_sync)
    {
      realigner->is_port
          = first < FRAME_SIZE && n_ones == 1 && ends_sync
            && realigner->next >= realigner->next_id_check
            && candidate_count_reserved (frame, MIN (size, ID_WINDOW))
                   < ID_SIGNS;
      return false;
    }
  /* Leave a word of a run that may go on, so that it is still seen as one.  */
  if (end == size && n_ones >= 2 * (size_t)FRAME_SIZE)
    end = first + (n_ones / FRAME_SIZE - 1) * FRAME_SIZE;
  end += ends_sync && n_ones % sizeof (uint32_t) != 0;
  realigner->vouched = realigner->next += end;
  return true;
}

/* Look at the frames that start before LIMIT.  */
static bool
look (struct realigner *realigner, size_t limit, struct diag *diag)
{
  const uint8_t *held = realigner->held.items;
  size_t sync_end = 0;
  realigner->is_waiting = false;
  while (realigner->next < limit && !realigner->is_port
         && !realigner->is_waiting)
    {
      size_t from = MAX (realigner->next, realigner->next_sync_check);
      if (sync_end < from || from == 0)
        {
          from -= MIN (from, RAW_SYNC_ZEROS);
          from = MIN (from, realigner->held.n);
          size_t past = syncs_find (held + from, realigner->held.n - from,
                                    RAW_SYNC_ZEROS);
          sync_end = past ? from + past - 1 : SIZE_MAX;
        }

      size_t at = realigner->next;
      unsigned id = 0;
      while (!(id = find_new_id (realigner, held + at))
             && at + FRAME_SIZE <= MIN (sync_end, limit - 1))
        at += FRAME_SIZE;
      realigner->next = at;

      bool ok = true;
      if (id && (skip_ones (realigner) || realigner->is_port))
        continue;
      if (id && at >= realigner->next_id_check)
        ok = check_new_id (realigner, id, diag);
      else if (sync_end < at + FRAME_SIZE)
        ok = check_sync (realigner, sync_end, diag);
      else
        realigner->next += FRAME_SIZE;
      if (!ok)
        return false;
    }
  if (realigner->is_port)
    realigner->vouched = realigner->next = realigner->held.n;
  return true;
}

/* Look at each frame that LOOKAHEAD bytes follow from its start.  Pass on what
   is vouched for, or lies MARGIN bytes back, and forget it.  */
static bool
advance (struct realigner *realigner, size_t lookahead, size_t margin,
         struct diag *diag)
{
  size_t size = realigner->held.n;
  if (!look (realigner, size + 1 - MIN (size + 1, lookahead), diag))
    return false;
  realigner->vouched
      = sound_up_to (realigner, realigner->is_waiting ? HOLD_MAX : margin);
  size_t done = MIN (realigner->vouched, size);
  if (!pass_on (realigner, done, diag))
    return false;

  if (done)
    memmove (realigner->held.items, realigner->held.items + done, size - done);
  realigner->held.n -= done;
  realigner->passed -= done;
  realigner->vouched -= done;
  realigner->next -= done;
  realigner->next_id_check -= MIN (done, realigner->next_id_check);
  realigner->next_sync_check -= MIN (done, realigner->next_sync_check);
  realigner->next_batch = realigner->held.n + BATCH_SIZE;
  return true;
}

static bool
realigner_write (struct unwrapper *base, const uint8_t *bytes, size_t size,
                 struct diag *diag)
{
  struct realigner *realigner = (struct realigner *)base;
  VEC_RESERVE (&realigner->held, realigner->held.n + size);
  memcpy (realigner->held.items + realigner->held.n, bytes, size);
  realigner->held.n += size;
  return realigner->held.n < realigner->next_batch
         || advance (realigner, PHASE_WINDOW, HOLD_MAX, diag);
}

static bool
realigner_flush (struct unwrapper *base, struct diag *diag)
{
  struct realigner *realigner = (struct realigner *)base;
  realigner->may_wait = true;
  bool ok = advance (realigner, FRAME_SIZE, 0, diag);
  realigner->may_wait = false;
  return ok && realigner->frames->flush (realigner->frames, diag);
}

static bool
realigner_finish (struct unwrapper *base, struct diag *diag)
{
  struct realigner *realigner = (struct realigner *)base;
  struct unwrapper *frames = realigner->frames;
  bool ok = advance (realigner, FRAME_SIZE, 0, diag)
            && pass_on (realigner, realigner->held.n, diag)
            && frames->finish (frames, diag);
  base->n_faults = frames->n_faults + realigner->n_shifts;
  base->n_erased = frames->n_erased;
  return ok;
}

static void
realigner_destroy (struct unwrapper *base)
{
  struct realigner *realigner = (struct realigner *)base;
  realigner->frames->destroy (realigner->frames);
  VEC_FINI (&realigner->held);
  free (realigner);
}

struct unwrapper *
realigner_new (struct wrapping wrapping, struct frame_receiver receiver)
{
  struct realigner *realigner = xcalloc (1, sizeof *realigner);
  realigner->base = (struct unwrapper){ .write = realigner_write,
                                        .flush = realigner_flush,
                                        .finish = realigner_finish,
                                        .destroy = realigner_destroy };
  realigner->passed = realigner->vouched = realigner->next = wrapping.phase;
  realigner->receiver = receiver;
  realigner->next_batch = BATCH_SIZE;
  realigner->is_known[0] = true;
  wrapping.phase = 0;
  realigner->frames = tpiu_new (wrapping, receiver);
  return &realigner->base;
}
