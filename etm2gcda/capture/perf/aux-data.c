/* Cut AUX data into fragments.  */

#include "config.h"

#include "etm2gcda/capture/perf/aux-data.h"

enum
{
  FLAG_TRUNCATED = 1 << 0,
  /* Snapshot mode.  The record's offset is then that of the run's end.  */
  FLAG_OVERWRITE = 1 << 1,
  FLAG_PARTIAL = 1 << 2,
  FLAG_RAW = 1 << 8,
  /* A chunk is padded to a multiple of this.  */
  CHUNK_ALIGNMENT = 8,
  UNPACKED_SIZE = 128 << 10,
  BUFFERS_MAX = 1 << 14
};

/* An AUX record.  Its offsets count all that the buffer has ever held.  */
struct aux_run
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
  struct moment when;
  size_t buffer;
};

struct aux_buffer
{
  int32_t cpu, tid;
  struct perf_feed *feed;
  VEC (struct aux_run) runs; /* Those before NEXT_RUN are done with.  */
  size_t next_run;
  struct moment after; /* When the last of those ended.  */
  uint64_t done;       /* The offset up to which data was passed on.  */
  /* What the feed's fragment is part of, if DONE is where it goes on.  */
  enum
  {
    IN_NOTHING,
    IN_RUN,
    IN_STRAY_DATA
  } state;
};

void
perf_aux_fini (struct perf_aux *aux)
{
  for (size_t i = 0; i < aux->buffers.n; i++)
    {
      perf_feed_free (aux->buffers.items[i].feed);
      VEC_FINI (&aux->buffers.items[i].runs);
    }
  VEC_FINI (&aux->buffers);
  VEC_FINI (&aux->chunks);
  VEC_FINI (&aux->runs);
  pair_map_fini (&aux->index);
  perf_store_fini (&aux->store);
  ZSTD_freeDCtx (aux->zstd);
  free (aux->unpacked);
}

bool
perf_aux_read_run (struct perf_aux *aux, struct cursor body,
                   const struct perf_origin *origin, struct diag *diag)
{
  uint64_t offset, size, flags;
  if (!cursor_u64 (&body, &offset, diag) || !cursor_u64 (&body, &size, diag)
      || !cursor_u64 (&body, &flags, diag))
    return false;
  if (flags & (FLAG_TRUNCATED | FLAG_PARTIAL))
    aux->streams->capture->report.gaps++;
  struct aux_run run = { offset, offset + MIN (size, UINT64_MAX - offset),
                         *origin, flags & FLAG_RAW, false };
  aux->is_raw = run.is_raw;
  if (flags & FLAG_OVERWRITE)
    {
      run.start = offset - MIN (size, offset);
      run.end = offset;
      aux->is_snapshot = true;
    }
  aux->n_runs += run.start < run.end;
  /* In snapshot mode the offsets of SPE wrap, and perf moves them, so they do
     not tell where a run is.  */
  if (run.start < run.end
      && !(aux->is_snapshot && aux->streams->units->kind == AUX_SPE))
    VEC_PUSH (&aux->runs, run);
  return true;
}

/* Set *INDEX to that of the buffer of CPU, or of TID if there is no CPU.  */
static bool
find_buffer (struct perf_aux *aux, int32_t cpu, int32_t tid, size_t *index,
             struct diag *diag)
{
  uint64_t *number
      = pair_map_at (&aux->index, (uint64_t)perf_lane (cpu, tid), 0);
  if (*number == 0)
    {
      VEC_PUSH (&aux->buffers,
                (struct aux_buffer){ .cpu = cpu,
                                     .tid = cpu == PERF_NONE ? tid : PERF_NONE,
                                     .feed = perf_feed_new (aux->streams) });
      *number = aux->buffers.n;
    }
  *index = *number - 1;
  return aux->buffers.n <= BUFFERS_MAX
         || diag_error (diag,
                        "it has trace of more than %d CPUs or threads; the "
                        "file is corrupt, or else record by CPU",
                        BUFFERS_MAX);
}

bool
perf_aux_read_chunk (struct perf_aux *aux, struct cursor body,
                     struct moment now, struct diag *diag)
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

/* Hand the runs to their buffers.  */
static bool
sort_runs (struct perf_aux *aux, struct diag *diag)
{
  if (aux->buffers.n == 0)
    return true;
  for (size_t i = 0; i < aux->runs.n; i++)
    {
      const struct aux_run *run = &aux->runs.items[i];
      int32_t cpu = aux->per_thread ? PERF_NONE : run->origin.cpu;
      size_t index = 0;
      if ((aux->per_thread ? run->origin.tid : cpu) == PERF_NONE)
        {
          if (aux->buffers.n > 1)
            continue;
        }
      else if (!find_buffer (aux, cpu, run->origin.tid, &index, diag))
        return false;
      VEC_PUSH (&aux->buffers.items[index].runs, *run);
    }
  aux->runs.n = 0;
  return true;
}

/* Return the first run of BUFFER that ends after OFFSET, or NULL.  */
static struct aux_run *
run_from (struct perf_aux *aux, struct aux_buffer *buffer, uint64_t offset)
{
  for (; buffer->next_run < buffer->runs.n; buffer->next_run++)
    {
      struct aux_run *run = &buffer->runs.items[buffer->next_run];
      if (run->end > offset)
        return run;
      aux->n_runs_without_data += !run->has_data && !aux->is_snapshot;
      buffer->after = run->origin.when;
      buffer->state = IN_NOTHING;
    }
  return NULL;
}

/* Begin a fragment of CHUNK.  It is RUN if IS_RUN, and else comes before RUN,
   which may be NULL.  */
static bool
begin_fragment (struct perf_aux *aux, const struct aux_chunk *chunk,
                const struct aux_run *run, bool is_run, struct diag *diag)
{
  struct aux_buffer *buffer = &aux->buffers.items[chunk->buffer];
  struct moment horizon = aux->streams->views->tasks->horizon;
  struct perf_fragment fragment
      = { .after = buffer->after,
          .until = run ? run->origin.when : chunk->when,
          .cpu = buffer->cpu,
          .tid = buffer->tid,
          .is_thread = buffer->cpu == PERF_NONE,
          .is_raw = run ? run->is_raw : aux->is_raw };
  if (is_run && run->origin.cpu != PERF_NONE)
    fragment.cpu = run->origin.cpu;
  if (is_run && run->origin.tid != PERF_NONE)
    fragment.tid = run->origin.tid;
  if (moment_before (horizon, fragment.until))
    fragment.until = horizon;
  /* A snapshot whose runs are not known may reach back any distance.  */
  if (moment_before (fragment.until, fragment.after)
      || (!run && aux->is_snapshot))
    fragment.after = (struct moment){ 0 };
  buffer->state = is_run ? IN_RUN : IN_STRAY_DATA;
  return perf_feed_begin (buffer->feed, &fragment, diag);
}

/* Return how many bytes to pass over at OFFSET, where a fragment would begin
   in RUN, or else before RUN, which may be NULL.  LEFT remain of the chunk. */
static uint64_t
bytes_to_skip (const struct perf_aux *aux, const struct aux_run *run,
               uint64_t offset, uint64_t left)
{
  if (!run || offset < run->start)
    return left < CHUNK_ALIGNMENT ? left : 0;
  bool has_frames = !run->is_raw && aux->streams->units->kind == AUX_CORESIGHT;
  return has_frames ? (run->start - offset) % FRAME_SIZE : 0;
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
      struct aux_run *run = run_from (aux, buffer, offset);
      bool is_run = run && run->start <= offset;
      bool goes_on = buffer->done == offset
                     && buffer->state == (is_run ? IN_RUN : IN_STRAY_DATA);
      if (drops_repeats && offset < buffer->done)
        skip = buffer->done - offset;
      else if (!goes_on)
        skip = bytes_to_skip (aux, run, offset, size + more);

      size_t part = MIN (size, skip ? skip : size);
      if (run)
        part = MIN (part, (is_run ? run->end : run->start) - offset);
      if (!skip)
        {
          if (!(goes_on || begin_fragment (aux, chunk, run, is_run, diag))
              || !perf_feed_write (buffer->feed, bytes, part, diag))
            return false;
          buffer->done = offset + part;
        }
      if (is_run)
        run->has_data = true;
      chunk->start += part;
      bytes += part;
      size -= part;
    }
  return true;
}

/* Like cut, for compressed bytes.  */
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
  /* Only a run is known to go on from one chunk to the next.  */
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
  /* Do not leave the end of a finished run waiting in the deframer.  */
  run_from (aux, buffer, buffer->done);
  return buffer->state == IN_RUN || perf_feed_begin (buffer->feed, NULL, diag);
}

bool
perf_aux_deliver (struct perf_aux *aux, uint64_t serial, struct diag *diag)
{
  size_t done = 0;
  bool ok = sort_runs (aux, diag);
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
          run_from (aux, buffer, UINT64_MAX);
          ok = perf_feed_begin (buffer->feed, NULL, diag);
        }
      PERF_DROP_FRONT (&buffer->runs, buffer->next_run);
      buffer->next_run = 0;
    }
  return ok;
}
