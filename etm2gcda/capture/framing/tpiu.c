/* Find the frames among the syncs that a trace port puts between them.

   A full sync is the bytes ff ff ff 7f, and stands between frames.  A half
   sync is ff 7f, at any even offset.  No frame has ff at an even offset,
   since that would be the reserved ID 0x7f.  So a longer run of ff between
   frames is erased memory, such as the unused end of a buffer's dump, and no
   trace is missing there.  */

#include "config.h"

#include "etm2gcda/capture/framing/tpiu.h"

#include <string.h>

#include "gcov-io/support/cursor.h"

enum
{
  SYNC_BYTE = 0xff,
  HALF_SYNC = 0x7fff,
  FULL_SYNC_START = 0xffff,
  SYNC_LAST_BYTE = 0x7f,
  BARRIER_SYNCS = 4,
  STAGE_SIZE = 8 << 10,
  /* A run of frames this long is not worth copying.  */
  LONG_RUN = 512
};

struct tpiu
{
  struct unwrapper base;
  struct frame_receiver receiver;
  struct deframer *deframer;
  bool has_barriers;
  unsigned first_id; /* This ID is assumed at the start, and after a gap.  */

  bool started;   /* The first frame boundary has been passed.  */
  bool locked;    /* A full sync has shown where frames start.  */
  bool hunting;   /* The frames were lost: only a full sync counts.  */
  bool spoiled;   /* The frame in progress is to be dropped.  */
  bool in_gap;    /* No frame has come since the latest gap.  */
  bool odd;       /* The latest byte began a halfword.  */
  bool mid_sync;  /* The latest halfword began a full sync.  */
  unsigned syncs; /* Full syncs since the latest data.  */
  uint32_t last;  /* The latest four bytes, as a little-endian word.  */
  /* This many ff bytes have come since a frame boundary, and are held back
     until the end of their run shows what they are.  */
  uint64_t n_ones;

  /* STAGED bytes of whole frames, then FILL bytes of the one in progress.  */
  size_t staged, fill;
  uint8_t stage[STAGE_SIZE + LONG_RUN + FRAME_SIZE];
};

/* Give the whole frames of the stage to the deframer.  */
static bool
flush_stage (struct tpiu *tpiu, struct diag *diag)
{
  bool ok = deframer_write (tpiu->deframer, tpiu->stage, tpiu->staged, diag);
  memmove (tpiu->stage, tpiu->stage + tpiu->staged, tpiu->fill);
  tpiu->staged = 0;
  return ok;
}

static bool
report_gap (struct tpiu *tpiu, struct diag *diag)
{
  if (tpiu->in_gap)
    return true;
  tpiu->in_gap = true;
  if (!flush_stage (tpiu, diag) || !deframer_reset (tpiu->deframer, diag))
    return false;
  deframer_assume (tpiu->deframer, tpiu->first_id);
  return tpiu->receiver.gap (tpiu->receiver.data, diag);
}

static bool
report_fault (struct tpiu *tpiu, struct diag *diag)
{
  tpiu->base.n_faults += tpiu->started;
  return report_gap (tpiu, diag);
}

static bool
take_full_sync (struct tpiu *tpiu, struct diag *diag)
{
  bool misplaced = !tpiu->hunting && (tpiu->fill || !tpiu->odd);
  bool ok = !misplaced || report_fault (tpiu, diag);
  tpiu->started = true;
  tpiu->base.n_full_syncs++;
  tpiu->locked = !tpiu->has_barriers;
  tpiu->hunting = tpiu->spoiled = tpiu->odd = tpiu->mid_sync = false;
  tpiu->fill = 0;
  if (ok && tpiu->has_barriers && ++tpiu->syncs == BARRIER_SYNCS)
    return report_gap (tpiu, diag);
  return ok;
}

/* Add HALFWORD to the frame in progress.  */
static bool
take_halfword (struct tpiu *tpiu, uint16_t halfword, struct diag *diag)
{
  if ((uint8_t)halfword == SYNC_BYTE)
    {
      tpiu->spoiled = true;
      tpiu->hunting = tpiu->locked;
      if (!report_fault (tpiu, diag))
        return false;
    }
  tpiu->syncs = 0;
  tpiu->stage[tpiu->staged + tpiu->fill++] = (uint8_t)halfword;
  tpiu->stage[tpiu->staged + tpiu->fill++] = (uint8_t)(halfword >> 8);
  if (tpiu->fill == FRAME_SIZE)
    {
      if (!tpiu->spoiled)
        {
          tpiu->staged += FRAME_SIZE;
          tpiu->in_gap = false;
        }
      tpiu->started = true;
      tpiu->spoiled = false;
      tpiu->fill = 0;
    }
  return true;
}

/* The general path, which takes any input.  */
static bool
take_byte (struct tpiu *tpiu, uint8_t byte, struct diag *diag)
{
  tpiu->last = tpiu->last >> 8 | (uint32_t)byte << 24;
  if (tpiu->last == FRAME_SYNC
      && (tpiu->mid_sync || tpiu->hunting || !tpiu->odd))
    return take_full_sync (tpiu, diag);
  tpiu->odd = !tpiu->odd;
  if (tpiu->odd || tpiu->hunting)
    return true;

  uint16_t halfword = (uint16_t)(tpiu->last >> 16);
  if (tpiu->mid_sync && !take_halfword (tpiu, FULL_SYNC_START, diag))
    return false;
  tpiu->mid_sync = halfword == FULL_SYNC_START;
  return tpiu->mid_sync || halfword == HALF_SYNC
         || take_halfword (tpiu, halfword, diag);
}

/* Take BYTE by the general path.  If it shows that a frame was cut short by
   erased memory, expect the next frame where that ends.  */
static bool
take_stray_byte (struct tpiu *tpiu, uint8_t byte, struct diag *diag)
{
  if (!take_byte (tpiu, byte, diag))
    return false;
  /* A frame may end in one ff, and a sync after it has three more.  Neither
     has spoiled a frame by then.  */
  if (tpiu->last == UINT32_MAX && tpiu->spoiled && tpiu->started
      && !tpiu->hunting)
    {
      tpiu->spoiled = tpiu->odd = tpiu->mid_sync = false;
      tpiu->fill = 0;
      tpiu->n_ones = sizeof (uint32_t);
    }
  return true;
}

/* The run of ff that began at a frame boundary ends before the byte NEXT.
   Drop what is erased memory, and take the rest.  */
static bool
end_ones (struct tpiu *tpiu, uint8_t next, struct diag *diag)
{
  uint64_t n_kept = tpiu->n_ones;
  if (n_kept >= sizeof (uint32_t))
    {
      /* In a buffer, whole words of ff may come before the ID 0x3f.  */
      bool ends_in_sync
          = next == SYNC_LAST_BYTE
            && (!tpiu->has_barriers || n_kept % sizeof (uint32_t));
      n_kept = ends_in_sync ? sizeof (uint32_t) - 1 : 0;
      tpiu->last = 0;
    }
  tpiu->base.n_erased += tpiu->n_ones - n_kept;
  tpiu->n_ones = 0;
  while (n_kept--)
    if (!take_byte (tpiu, SYNC_BYTE, diag))
      return false;
  return true;
}

/* Take the run of ff at the start of the SIZE BYTES, which lies at a frame
   boundary, and set *USED to its length.  */
static bool
take_ones (struct tpiu *tpiu, const uint8_t *bytes, size_t size, size_t *used,
           struct diag *diag)
{
  for (*used = 0; *used < size && bytes[*used] == ERASED_BYTE;)
    ++*used;
  tpiu->n_ones += *used;
  return *used == size || end_ones (tpiu, bytes[*used], diag);
}

/* Return how many bytes at the start of the SIZE at BYTES are whole frames
   with no sync in them.  */
static size_t
plain_frames (const uint8_t *bytes, size_t size)
{
  const uint64_t even_bytes = UINT64_C (0x00ff00ff00ff00ff);
  const uint64_t ones = UINT64_C (0x0001000100010001);
  size_t at = 0;
  /* Adding 1 carries out of a byte only if that is ff.  */
  for (; size - at >= FRAME_SIZE; at += FRAME_SIZE)
    if ((((load_le64 (bytes + at) & even_bytes) + ones)
         | ((load_le64 (bytes + at + 8) & even_bytes) + ones))
        & ~even_bytes)
      break;
  return at;
}

/* The fast path.  Take what is plain at the start of the SIZE bytes at BYTES,
   which begin a frame, and set *USED to its length.  */
static bool
take_frames (struct tpiu *tpiu, const uint8_t *bytes, size_t size,
             size_t *used, struct diag *diag)
{
  size_t run = *used = plain_frames (bytes, size);
  if (run == 0)
    {
      if (tpiu->locked && size >= sizeof (uint32_t)
          && load_le32 (bytes) == FRAME_SYNC)
        {
          *used = sizeof (uint32_t);
          tpiu->last = FRAME_SYNC;
          tpiu->base.n_full_syncs++;
        }
      return true;
    }
  tpiu->started = true;
  tpiu->in_gap = false;
  tpiu->syncs = 0;
  tpiu->last = load_le32 (bytes + run - sizeof (uint32_t));
  if (run >= LONG_RUN)
    return flush_stage (tpiu, diag)
           && deframer_write (tpiu->deframer, bytes, run, diag);
  for (size_t at = 0; at < run; at += FRAME_SIZE)
    memcpy (tpiu->stage + tpiu->staged + at, bytes + at, FRAME_SIZE);
  tpiu->staged += run;
  return true;
}

/* The path for a frame with half syncs in it.  Take halfwords from the SIZE
   bytes at BYTES while they are plain, short of the frame's last one, and
   return how many bytes that was.  */
static size_t
take_frame_part (struct tpiu *tpiu, const uint8_t *bytes, size_t size)
{
  uint8_t *frame = tpiu->stage + tpiu->staged;
  size_t at = 0, fill = tpiu->fill;
  for (; size - at >= 2 && fill < FRAME_SIZE - 2; at += 2)
    {
      bool is_data = bytes[at] != SYNC_BYTE;
      if (!is_data && load_le16 (bytes + at) != HALF_SYNC)
        break;
      memcpy (frame + fill, bytes + at, 2);
      fill += is_data ? 2 : 0;
    }
  if (at)
    tpiu->last = (uint32_t)load_le16 (bytes + at - 2) << 16;
  if (fill != tpiu->fill)
    tpiu->syncs = 0;
  tpiu->fill = fill;
  return at;
}

/* Take some of the SIZE BYTES by the path that suits them, and set *USED to
   how many.  That is 0 only if a run of ff has just ended.  */
static bool
take_some (struct tpiu *tpiu, const uint8_t *bytes, size_t size, size_t *used,
           struct diag *diag)
{
  if (tpiu->n_ones)
    return take_ones (tpiu, bytes, size, used, diag);
  bool is_plain
      = !(tpiu->odd || tpiu->mid_sync || tpiu->hunting || tpiu->spoiled);
  if (is_plain && tpiu->fill == 0)
    {
      if (!take_frames (tpiu, bytes, size, used, diag))
        return false;
      if (*used)
        return true;
      if (*bytes == ERASED_BYTE)
        return take_ones (tpiu, bytes, size, used, diag);
    }
  *used = is_plain ? take_frame_part (tpiu, bytes, size) : 0;
  return *used || take_stray_byte (tpiu, bytes[(*used)++], diag);
}

static bool
tpiu_write (struct unwrapper *base, const uint8_t *bytes, size_t size,
            struct diag *diag)
{
  struct tpiu *tpiu = (struct tpiu *)base;
  for (size_t used; size; bytes += used, size -= used)
    if (!take_some (tpiu, bytes, size, &used, diag)
        || (tpiu->staged >= STAGE_SIZE && !flush_stage (tpiu, diag)))
      return false;
  return true;
}

static bool
tpiu_flush (struct unwrapper *base, struct diag *diag)
{
  struct tpiu *tpiu = (struct tpiu *)base;
  return flush_stage (tpiu, diag) && deframer_flush (tpiu->deframer, diag);
}

static bool
tpiu_finish (struct unwrapper *base, struct diag *diag)
{
  struct tpiu *tpiu = (struct tpiu *)base;
  if (tpiu->n_ones >= sizeof (uint32_t))
    base->n_erased += tpiu->n_ones;
  return flush_stage (tpiu, diag) && deframer_reset (tpiu->deframer, diag);
}

static void
tpiu_destroy (struct unwrapper *base)
{
  deframer_free (((struct tpiu *)base)->deframer);
  free (base);
}

struct unwrapper *
tpiu_new (struct wrapping wrapping, struct frame_receiver receiver)
{
  struct tpiu *tpiu = xcalloc (1, sizeof *tpiu);
  tpiu->base = (struct unwrapper){ .write = tpiu_write,
                                   .flush = tpiu_flush,
                                   .finish = tpiu_finish,
                                   .destroy = tpiu_destroy };
  tpiu->receiver = receiver;
  tpiu->deframer = deframer_new (receiver);
  deframer_assume (tpiu->deframer, wrapping.first_id);
  tpiu->first_id = wrapping.first_id;
  tpiu->has_barriers = wrapping.kind == WRAPPING_FRAMES;
  tpiu->in_gap = true;
  /* Begin within a frame that is dropped.  */
  tpiu->spoiled = wrapping.phase != 0;
  tpiu->odd = wrapping.phase % 2;
  tpiu->fill = (FRAME_SIZE - wrapping.phase) % FRAME_SIZE - tpiu->odd;
  return &tpiu->base;
}
