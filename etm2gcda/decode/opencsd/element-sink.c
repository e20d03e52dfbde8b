/* A trace sink that decodes each stream with OpenCSD, for a consumer of its
   elements.  */

#include "config.h"

#include "etm2gcda/decode/opencsd/element-sink.h"

#include <string.h>

#include "etm2gcda/capture/syncs.h"
#include "etm2gcda/decode/opencsd/element-cursor.h"
#include "etm2gcda/decode/opencsd/infer-config.h"
#include "etm2gcda/decode/opencsd/known-bugs.h"

enum
{
  /* Elements are pulled once this much trace is queued.  */
  BACKLOG_SIZE = 256 << 10,
  /* Settings are inferred from this much, after the first sync.  */
  SAMPLE_SIZE = 24 << 10
};

struct element_stream
{
  struct trace_stream base;
  struct element_sink *sink;
  struct stream_info info; /* Its strings are INPUT and NAME.  */
  char *input, *name;

  /* Until the settings are inferred there is no cursor, and the first fragment
     that has bytes is held here.  */
  const struct memory_view *first_view;
  VEC (uint8_t) first_bytes;

  struct element_cursor *cursor;
  size_t backlog; /* This many bytes have come since the latest pull.  */
  void *state;    /* The consumer's state, once there is a cursor.  */
};

struct element_sink
{
  struct trace_sink base;
  struct element_consumer *consumer;
  VEC (struct element_stream *) streams;
  struct block_cache blocks;
  struct known_bugs bugs;
  bool has_failed;
};

/* Put in BLOCKS those of the ranges among the N ELEMENTS.  */
static void
find_blocks (struct block_cache *blocks, const struct element *elements,
             size_t n)
{
  for (const struct element *range = elements; range < elements + n; range++)
    for (uint64_t at = range->start;
         range->type == ELEMENT_RANGE && at < range->end;)
      {
        const struct cached_block *block = block_cache_find (
            blocks, range->space, range->isa, at, range->end);
        at = block ? block->end : range->end;
      }
}

/* Hand the consumer the elements of all that STREAM has queued.  */
static bool
pull (struct element_stream *stream, struct diag *diag)
{
  struct element_sink *sink = stream->sink;
  const struct element *elements;
  size_t n;
  stream->backlog = 0;
  while (element_cursor_next (stream->cursor, &elements, &n, diag))
    {
      if (n == 0)
        return true;
      known_bugs_check_elements (&sink->bugs, elements, n);
      if (!sink->consumer->finds_blocks)
        find_blocks (&sink->blocks, elements, n);
      if (!sink->consumer->take (stream->state, elements, n, diag))
        break;
    }
  sink->has_failed = true;
  return false;
}

/* Point *SAMPLE at the bytes of STREAM from which its settings are inferred,
   and return their number, which is 0 if it holds no sync.  */
static size_t
find_sample (const struct element_stream *stream, const uint8_t **sample)
{
  size_t size = MIN (stream->first_bytes.n, BACKLOG_SIZE);
  size_t n_zeros = trace_unit_is_v4 (&stream->info.unit) ? LONG_SYNC_ZEROS
                                                         : SHORT_SYNC_ZEROS;
  size_t past_sync = syncs_find (stream->first_bytes.items, size, n_zeros);
  if (!past_sync)
    return 0;
  size_t start = past_sync - n_zeros - 1;
  *sample = stream->first_bytes.items + start;
  return MIN (size - start, SAMPLE_SIZE);
}

/* Infer STREAM's settings from the bytes that it holds, and give those bytes a
   cursor.  */
static bool
start_cursor (struct element_stream *stream, struct diag *diag)
{
  struct element_sink *sink = stream->sink;
  const uint8_t *sample;
  size_t size = find_sample (stream, &sample);
  if (size
      && !opencsd_infer_config (&stream->info.unit, stream->first_view, sample,
                                size, diag))
    {
      sink->has_failed = true;
      return false;
    }
  known_bugs_check_unit (&sink->bugs, &stream->info.unit);
  stream->state
      = sink->consumer->open (sink->consumer, &stream->info, &sink->blocks);
  stream->cursor = element_cursor_new (
      &stream->info.unit, sink->consumer->mask | KNOWN_BUGS_ELEMENTS);
  element_cursor_begin (stream->cursor, stream->first_view);
  element_cursor_write (stream->cursor, stream->first_bytes.items,
                        stream->first_bytes.n);
  VEC_FINI (&stream->first_bytes);
  return true;
}

/* VIEW is NULL at the stream's end.  */
static bool
stream_begin (struct trace_stream *base, const struct memory_view *view,
              struct diag *diag)
{
  struct element_stream *stream = (struct element_stream *)base;
  if (stream->first_bytes.n && !start_cursor (stream, diag))
    return false;
  if (stream->cursor)
    element_cursor_begin (stream->cursor, view);
  stream->first_view = view;
  return true;
}

static bool
stream_write (struct trace_stream *base, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct element_stream *stream = (struct element_stream *)base;
  if (size == 0)
    return true;
  if (stream->cursor)
    element_cursor_write (stream->cursor, bytes, size);
  else
    {
      VEC_RESERVE (&stream->first_bytes, stream->first_bytes.n + size);
      memcpy (stream->first_bytes.items + stream->first_bytes.n, bytes, size);
      stream->first_bytes.n += size;
    }
  stream->backlog += size;
  return stream->backlog < BACKLOG_SIZE
         || ((stream->cursor || start_cursor (stream, diag))
             && pull (stream, diag));
}

static struct trace_stream *
sink_open (struct trace_sink *base, const struct stream_info *info,
           struct diag *diag)
{
  struct element_sink *sink = (struct element_sink *)base;
  struct element_stream *stream = xcalloc (1, sizeof *stream);
  (void)diag;
  stream->base = (struct trace_stream){ stream_begin, stream_write };
  stream->sink = sink;
  stream->info = *info;
  stream->info.input = stream->input = xstrdup (info->input);
  stream->info.name = stream->name = xstrdup (info->name);
  VEC_PUSH (&sink->streams, stream);
  return &stream->base;
}

/* A stream whose settings are still to be inferred waits for its whole sample,
   since less of it could give other settings.  */
static bool
sink_flush (struct trace_sink *base, struct diag *diag)
{
  struct element_sink *sink = (struct element_sink *)base;
  for (size_t i = 0; i < sink->streams.n; i++)
    {
      struct element_stream *stream = sink->streams.items[i];
      const uint8_t *sample;
      if (stream->first_bytes.n
          && (!infer_config_is_open (&stream->info.unit, INFER_ALL)
              || find_sample (stream, &sample) == SAMPLE_SIZE)
          && !start_cursor (stream, diag))
        return false;
      if (stream->cursor && !pull (stream, diag))
        return false;
      if (stream->cursor && sink->consumer->flush)
        sink->consumer->flush (stream->state);
    }
  return true;
}

/* Release STREAM, after decoding the rest of it if DECODE.  */
static bool
close_stream (struct element_stream *stream, bool decode, struct diag *diag)
{
  bool ok = !decode
            || (stream_begin (&stream->base, NULL, diag)
                && (!stream->cursor || pull (stream, diag)));
  if (stream->state
      && !stream->sink->consumer->close (stream->state, decode && ok, diag))
    ok = false;
  element_cursor_free (stream->cursor);
  VEC_FINI (&stream->first_bytes);
  free (stream->input);
  free (stream->name);
  free (stream);
  return ok;
}

static bool
sink_finish (struct trace_sink *base, struct diag *diag)
{
  struct element_sink *sink = (struct element_sink *)base;
  bool ok = true;
  for (size_t i = 0; i < sink->streams.n; i++)
    if (!close_stream (sink->streams.items[i], ok && !sink->has_failed, diag))
      ok = false;
  VEC_FINI (&sink->streams);
  known_bugs_check_blocks (&sink->bugs, &sink->blocks);
  /* The next capture's spaces may come to lie at the same addresses.  */
  block_cache_fini (&sink->blocks);
  known_bugs_report (&sink->bugs, diag);
  sink->has_failed = false;
  return ok;
}

static void
sink_destroy (struct trace_sink *base)
{
  struct element_sink *sink = (struct element_sink *)base;
  sink->has_failed = true;
  sink_finish (base, &(struct diag){ 0 });
  sink->consumer->destroy (sink->consumer);
  free (sink);
}

struct trace_sink *
element_sink_new (struct element_consumer *consumer)
{
  struct element_sink *sink = xcalloc (1, sizeof *sink);
  sink->base = (struct trace_sink){ .open = sink_open,
                                    .flush = sink_flush,
                                    .finish = sink_finish,
                                    .destroy = sink_destroy };
  sink->consumer = consumer;
  return &sink->base;
}
