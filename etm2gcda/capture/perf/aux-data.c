/* Cut AUX data into fragments.  */

#include "config.h"

#include "etm2gcda/capture/perf/aux-data.h"

enum
{
  FLAG_TRUNCATED = 1 << 0,
  /* Snapshot mode.  The record's offset is then that of the extent's end.  */
  FLAG_OVERWRITE = 1 << 1,
  FLAG_PARTIAL = 1 << 2,
  /* TRBE filled its buffer, and dropped trace until its interrupt was served;
     or SPE dropped a sample because it was still following the one before.  */
  FLAG_COLLISION = 1 << 3,
  FLAG_RAW = 1 << 8,
  /* TRBE pads with this packet, to align the start of an extent.  */
  ETE_IGNORE = 0x70,
  /* A chunk is padded to a multiple of this.  */
  CHUNK_ALIGNMENT = 8,
  UNPACKED_SIZE = 128 << 10,
  BUFFERS_MAX = 1 << 14
};

/* An AUX record.  Its offsets count all that the buffer has ever held.  */
struct aux_extent
{
  uint64_t start, end;
  struct perf_origin origin;
  bool is_raw, has_data;
};

/* An AUXTRACE record.  */
struct aux_chunk
{
  struct perf_payload payload;
  uint64_t start, file_offset;
  struct perf_time when;
  size_t buffer;
};

struct aux_buffer
{
  int32_t cpu, tid;
  struct perf_feed *feed;
  /* Those before NEXT_EXTENT are done with.  */
  VEC (struct aux_extent) extents;
  size_t next_extent;
  struct perf_time after; /* When the last finished extent ended.  */
  uint64_t done;          /* The offset up to which data was passed on.  */
  /* What the feed's current fragment belongs to.  More data at the offset DONE
     continues that fragment.  */
  enum
  {
    IN_NOTHING,
    IN_EXTENT,
    IN_STRAY_DATA
  } state;
};

void
perf_aux_init (struct perf_aux *aux, struct perf_streams *streams,
               struct perf_records *records, struct input *in)
{
  *aux = (struct perf_aux){ .streams = streams, .records = records };
  perf_store_init (&aux->store, in);
}

void
perf_aux_fini (struct perf_aux *aux)
{
  for (size_t i = 0; i < aux->buffers.n; i++)
    {
      perf_feed_free (aux->buffers.items[i].feed);
      VEC_FINI (&aux->buffers.items[i].extents);
    }
  VEC_FINI (&aux->buffers);
  VEC_FINI (&aux->chunks);
  VEC_FINI (&aux->extents);
  index_map_fini (&aux->buffer_index);
  perf_store_fini (&aux->store);
  ZSTD_freeDCtx (aux->zstd);
  free (aux->unpacked);
}

bool
perf_aux_read_extent (struct perf_aux *aux, struct cursor body,
                      const struct perf_origin *origin, struct diag *diag)
{
  uint64_t offset, size, flags;
  if (!cursor_u64 (&body, &offset, diag) || !cursor_u64 (&body, &size, diag)
      || !cursor_u64 (&body, &flags, diag))
    return false;
  bool is_spe = aux->streams->units->kind == AUX_SPE;
  if (flags & (FLAG_TRUNCATED | FLAG_PARTIAL | (is_spe ? 0 : FLAG_COLLISION)))
    aux->streams->capture->report.gaps++;
  aux->n_collisions += is_spe && flags & FLAG_COLLISION;
  struct aux_extent extent
      = { offset, offset + MIN (size, UINT64_MAX - offset), *origin,
          flags & FLAG_RAW, false };
  aux->is_raw = extent.is_raw;
  if (flags & FLAG_OVERWRITE)
    {
      extent.start = offset - MIN (size, offset);
      extent.end = offset;
      aux->is_snapshot = true;
    }
  aux->n_extents += extent.start < extent.end;
  /* In snapshot mode the offsets of SPE wrap, and perf moves them, so they do
     not tell where an extent is.  */
  if (extent.start < extent.end && !(aux->is_snapshot && is_spe))
    VEC_PUSH (&aux->extents, extent);
  return true;
}

/* Set *INDEX to that of the buffer of CPU, or of TID if there is no CPU.  */
static bool
find_buffer (struct perf_aux *aux, int32_t cpu, int32_t tid, size_t *index,
             struct diag *diag)
{
  *index = index_map_intern (&aux->buffer_index,
                             (uint64_t)perf_cpu_or_thread (cpu, tid),
                             aux->buffers.n);
  if (*index == aux->buffers.n)
    VEC_PUSH (&aux->buffers,
              (struct aux_buffer){ .cpu = cpu,
                                   .tid = cpu == PERF_NONE ? tid : PERF_NONE,
                                   .feed = perf_feed_new (aux->streams) });

  return aux->buffers.n <= BUFFERS_MAX
         || diag_error (diag,
                        "it has trace of more than %d CPUs or threads; the "
                        "file is corrupt, or else record by CPU",
                        BUFFERS_MAX);
}

bool
perf_aux_read_chunk (struct perf_aux *aux, struct cursor body,
                     struct perf_time now, struct diag *diag)
{
  struct aux_chunk chunk = { .when = now, .file_offset = body.file_offset };
  uint64_t size;
  int32_t cpu, tid;
  if (!cursor_u64 (&body, &size, diag)
      || !cursor_u64 (&body, &chunk.start, diag)
      || !cursor_skip (&body, sizeof (uint64_t) + sizeof (uint32_t), diag)
      || !perf_read_id (&body, &tid, diag)
      || !perf_read_id (&body, &cpu, diag))
    return false;
  if (size > aux->records->end - aux->store.in->offset)
    return diag_error_at (
        diag, body.file_offset,
        "AUX data runs past the end of the records; the file is "
        "corrupt, so copy or record it again");
  if (!find_buffer (aux, cpu, tid, &chunk.buffer, diag)
      || !perf_store_keep (&aux->store, size, &chunk.payload, diag))
    return false;
  aux->per_thread = cpu == PERF_NONE;
  aux->records->is_cut |= chunk.payload.size < size;
  aux->n_bytes += chunk.payload.size;
  /* A tool may know of a thread that its AUX records do not name.  */
  if (tid > 0)
    aux->buffers.items[chunk.buffer].tid = tid;
  VEC_PUSH (&aux->chunks, chunk);
  return true;
}

/* Hand the extents to their buffers.  */
static bool
sort_extents (struct perf_aux *aux, struct diag *diag)
{
  if (aux->buffers.n == 0)
    return true;
  for (size_t i = 0; i < aux->extents.n; i++)
    {
      const struct aux_extent *extent = &aux->extents.items[i];
      int32_t cpu = aux->per_thread ? PERF_NONE : extent->origin.cpu;
      size_t index = 0;
      if ((aux->per_thread ? extent->origin.tid : cpu) == PERF_NONE)
        {
          if (aux->buffers.n > 1)
            continue;
        }
      else if (!find_buffer (aux, cpu, extent->origin.tid, &index, diag))
        return false;
      VEC_PUSH (&aux->buffers.items[index].extents, *extent);
    }
  aux->extents.n = 0;
  return true;
}

/* Return the first extent of BUFFER that ends after OFFSET, or NULL.  */
static struct aux_extent *
extent_from (struct perf_aux *aux, struct aux_buffer *buffer, uint64_t offset)
{
  for (; buffer->next_extent < buffer->extents.n; buffer->next_extent++)
    {
      struct aux_extent *extent = &buffer->extents.items[buffer->next_extent];
      if (extent->end > offset)
        return extent;
      aux->n_extents_without_data += !extent->has_data && !aux->is_snapshot;
      buffer->after = extent->origin.when;
      buffer->state = IN_NOTHING;
    }
  return NULL;
}

/* Begin a fragment of CHUNK.  It is EXTENT if IS_EXTENT, and else comes before
   EXTENT, which may be NULL.  */
static bool
begin_fragment (struct perf_aux *aux, const struct aux_chunk *chunk,
                const struct aux_extent *extent, bool is_extent,
                struct diag *diag)
{
  struct aux_buffer *buffer = &aux->buffers.items[chunk->buffer];
  struct perf_time horizon = aux->streams->views->tasks->horizon;
  struct perf_fragment fragment
      = { .after = buffer->after,
          .until = extent ? extent->origin.when : chunk->when,
          .cpu = buffer->cpu,
          .tid = buffer->tid,
          .is_thread = buffer->cpu == PERF_NONE,
          .is_raw = extent ? extent->is_raw : aux->is_raw };
  if (is_extent && extent->origin.cpu != PERF_NONE)
    fragment.cpu = extent->origin.cpu;
  if (is_extent && extent->origin.tid != PERF_NONE)
    fragment.tid = extent->origin.tid;
  if (perf_time_before (horizon, fragment.until))
    fragment.until = horizon;
  /* A snapshot whose extents are not known may reach back any distance.  */
  if (perf_time_before (fragment.until, fragment.after)
      || (!extent && aux->is_snapshot))
    fragment.after = (struct perf_time){ 0 };
  buffer->state = is_extent ? IN_EXTENT : IN_STRAY_DATA;
  return perf_feed_begin (buffer->feed, &fragment, diag);
}

/* Return whether the SIZE BYTES, after which their chunk has MORE, may be the
   zeros that perf adds to it.  */
static bool
is_chunk_padding (const uint8_t *bytes, size_t size, uint64_t more)
{
  static const uint8_t zeros[CHUNK_ALIGNMENT];
  return size + more < CHUNK_ALIGNMENT && memcmp (bytes, zeros, size) == 0;
}

/* Return how many bytes to pass over at OFFSET, where a fragment would begin
   in EXTENT, or else before EXTENT, which may be NULL.  The chunk goes on with
   the SIZE BYTES, and then has MORE.  */
static uint64_t
bytes_to_skip (const struct perf_aux *aux, const struct aux_extent *extent,
               uint64_t offset, const uint8_t *bytes, size_t size,
               uint64_t more)
{
  bool is_inside = extent && extent->start <= offset;
  if (is_inside ? is_chunk_padding (bytes, size, more)
                : size + more < CHUNK_ALIGNMENT)
    return size + more;
  if (aux->streams->units->kind != AUX_CORESIGHT)
    return 0;
  if (!(extent ? extent->is_raw : aux->is_raw))
    return is_inside ? (extent->start - offset) % FRAME_SIZE : 0;

  /* Padding lies between extents, and on a core with the erratum that makes
     TRBE overwrite its first bytes, also at the start of each.  */
  size_t n_ignored = 0;
  while (n_ignored < size && bytes[n_ignored] == ETE_IGNORE)
    n_ignored++;
  return n_ignored;
}

/* Pass on the next SIZE BYTES of CHUNK, after which it has MORE, and move its
   start past them.  */
static bool
cut (struct perf_aux *aux, struct aux_chunk *chunk, const uint8_t *bytes,
     size_t size, uint64_t more, struct diag *diag)
{
  struct aux_buffer *buffer = &aux->buffers.items[chunk->buffer];
  /* Two snapshots may overlap.  */
  bool drops_repeats
      = aux->streams->units->kind == AUX_CORESIGHT
        && (aux->is_snapshot || aux->streams->units->is_snapshot);
  while (size)
    {
      uint64_t offset = chunk->start, skip = 0;
      struct aux_extent *extent = extent_from (aux, buffer, offset);
      bool is_extent = extent && extent->start <= offset;
      bool goes_on
          = buffer->done == offset
            && buffer->state == (is_extent ? IN_EXTENT : IN_STRAY_DATA);
      if (drops_repeats && offset < buffer->done)
        skip = buffer->done - offset;
      else if (!goes_on)
        skip = bytes_to_skip (aux, extent, offset, bytes, size, more);

      size_t part = MIN (size, skip ? skip : size);
      if (extent)
        part = MIN (part, (is_extent ? extent->end : extent->start) - offset);
      if (!skip)
        {
          if (!(goes_on
                || begin_fragment (aux, chunk, extent, is_extent, diag))
              || !perf_feed_write (buffer->feed, bytes, part, diag))
            return false;
          buffer->done = offset + part;
        }
      if (is_extent && !(skip && is_chunk_padding (bytes, size, more)))
        extent->has_data = true;
      chunk->start += part;
      bytes += part;
      size -= part;
    }
  return true;
}

/* Decompress the next SIZE BYTES of CHUNK, and pass the result to cut.  */
static bool
unpack (struct perf_aux *aux, struct aux_chunk *chunk, const uint8_t *bytes,
        size_t size, struct diag *diag)
{
  ZSTD_inBuffer in = { bytes, size, 0 };
  ZSTD_outBuffer out = { aux->unpacked, UNPACKED_SIZE, UNPACKED_SIZE };
  for (size_t wanted = 1; in.pos < in.size || (wanted && out.pos == out.size);)
    {
      /* What follows the end of the frame is padding.  */
      if (wanted == 0 && in.size - in.pos < CHUNK_ALIGNMENT)
        break;
      out.pos = 0;
      wanted = ZSTD_decompressStream (aux->zstd, &out, &in);
      if (ZSTD_isError (wanted))
        return diag_error_at (
            diag, chunk->file_offset,
            "compressed AUX data is corrupt (%s); copy or record "
            "the file again",
            ZSTD_getErrorName (wanted));
      if (!cut (aux, chunk, aux->unpacked, out.pos,
                wanted ? CHUNK_ALIGNMENT : 0, diag))
        return false;
    }
  return true;
}

/* Return whether a chunk that starts with SIZE BYTES is compressed, and if so
   get ready for it.  simpleperf compresses AUX data along with the records;
   perf does not.  */
static bool
start_unpacking (struct perf_aux *aux, const uint8_t *bytes, size_t size)
{
  if (!aux->records->zstd || size < sizeof (uint32_t)
      || load_le32 (bytes) != ZSTD_MAGICNUMBER)
    return false;
  if (!aux->zstd)
    {
      aux->unpacked = xmalloc (UNPACKED_SIZE);
      if (!(aux->zstd = ZSTD_createDCtx ()))
        xalloc_die ();
    }
  ZSTD_DCtx_reset (aux->zstd, ZSTD_reset_session_only);
  return true;
}

static bool
deliver_chunk (struct perf_aux *aux, struct aux_chunk *chunk,
               struct diag *diag)
{
  enum aux_kind kind = aux->streams->units->kind;
  struct aux_buffer *buffer = &aux->buffers.items[chunk->buffer];
  bool is_packed = false;
  if (kind == AUX_SPE && aux->is_snapshot && buffer->done && !aux->has_warned)
    {
      aux->has_warned = true;
      diag_warn (
          diag, "it has several snapshots of SPE, and records that two of "
                "them share may be counted twice; take one in each recording");
    }
  /* Only an extent is known to go on from one chunk to the next.  */
  if (buffer->state == IN_STRAY_DATA)
    buffer->state = IN_NOTHING;
  for (bool is_first = true; chunk->payload.size; is_first = false)
    {
      const uint8_t *bytes;
      size_t size;
      if (!perf_store_take (&aux->store, &chunk->payload, &bytes, &size, diag))
        return false;
      if (kind != AUX_CORESIGHT && kind != AUX_SPE)
        continue;
      is_packed |= is_first && start_unpacking (aux, bytes, size);
      if (!(is_packed
                ? unpack (aux, chunk, bytes, size, diag)
                : cut (aux, chunk, bytes, size, chunk->payload.size, diag)))
        return false;
    }
  /* Do not leave the end of a finished extent waiting in the deframer.  */
  extent_from (aux, buffer, buffer->done);
  return buffer->state == IN_EXTENT
         || perf_feed_begin (buffer->feed, NULL, diag);
}

bool
perf_aux_deliver (struct perf_aux *aux, uint64_t serial, struct diag *diag)
{
  size_t done = 0;
  bool ok = sort_extents (aux, diag);
  for (; ok && done < aux->chunks.n
         && aux->chunks.items[done].when.serial < serial;
       done++)
    ok = deliver_chunk (aux, &aux->chunks.items[done], diag);
  PERF_DROP_FRONT (&aux->chunks, done);

  for (size_t i = 0; ok && i < aux->buffers.n; i++)
    {
      struct aux_buffer *buffer = &aux->buffers.items[i];
      if (serial == UINT64_MAX)
        {
          extent_from (aux, buffer, UINT64_MAX);
          ok = perf_feed_begin (buffer->feed, NULL, diag);
        }
      PERF_DROP_FRONT (&buffer->extents, buffer->next_extent);
      buffer->next_extent = 0;
    }
  return ok;
}
