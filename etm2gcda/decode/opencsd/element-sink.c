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
  /* A unit is tuned on this much, from the first sync in the backlog.  */
  SAMPLE_SIZE = 24 << 10
};

/* What the consumer may lack, and faults.c needs.  */
#define FAULT_SIGNS                                                           \
  (ELEMENT_BIT (ELEMENT_RANGE) | ELEMENT_BIT (MARK_Q)                         \
   | ELEMENT_BIT (MARK_ITE) | ELEMENT_BIT (MARK_CRASH))

struct element_stream
{
  struct trace_stream base;
  struct element_sink *sink;
  struct stream_info info; /* Its strings are the next two.  */
  char *input, *name;

  /* Until the unit is tuned there is no cursor, and the first fragment that
     has bytes is held here.  */
  const struct memory_view *first_view;
  VEC (uint8_t) first_bytes;

  struct element_cursor *cursor;
  size_t backlog;
  void *state; /* The consumer's, once there is a cursor.  */
};

struct element_sink
{
  struct trace_sink base;
  struct element_consumer *consumer;
  VEC (struct element_stream *) streams;
  struct pieces pieces;
  struct faults faults;
  bool has_failed;
};

/* Hand the consumer the elements of all that STREAM has queued.  */
static bool
pull (struct element_stream *stream, struct diag *diag)
{
  struct element_sink *sink = stream->sink;
  const struct element *element;
  stream->backlog = 0;
  while (element_cursor_next (stream->cursor, &element, diag))
    {
      if (!element)
        return true;
      faults_check_element (&sink->faults, &sink->pieces, element);
      if (sink->consumer->mask & ELEMENT_BIT (element->type)
          && !sink->consumer->take (stream->state, element, diag))
        break;
    }
  sink->has_failed = true;
  return false;
}

static bool
tune (struct element_stream *stream, struct diag *diag)
{
  struct trace_unit *unit = &stream->info.unit;
  const uint8_t *bytes = stream->first_bytes.items;
  size_t size = MIN (stream->first_bytes.n, BACKLOG_SIZE);
  size_t n_zeros
      = trace_unit_is_v4 (unit) ? LONG_SYNC_ZEROS : SHORT_SYNC_ZEROS;
  size_t past_sync = syncs_find (bytes, size, n_zeros);
  if (!past_sync || !tune_is_needed (unit))
    return true;
  size_t start = past_sync - n_zeros - 1;
  return tune_unit (unit, stream->first_view, bytes + start,
                    MIN (size - start, SAMPLE_SIZE), diag);
}

/* Tune STREAM's unit on the bytes that it holds, and give those a cursor.  */
static bool
start_cursor (struct element_stream *stream, struct diag *diag)
{
  struct element_sink *sink = stream->sink;
  if (!tune (stream, diag))
    {
      sink->has_failed = true;
      return false;
    }
  faults_check_unit (&sink->faults, &stream->info.unit);
  stream->state
      = sink->consumer->open (sink->consumer, &stream->info, &sink->pieces);
  stream->cursor = element_cursor_new (&stream->info.unit,
                                       sink->consumer->mask | FAULT_SIGNS);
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
  /* The next capture's spaces may come to lie at the same addresses.  */
  pieces_fini (&sink->pieces);
  faults_report (&sink->faults, diag);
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
                                    .finish = sink_finish,
                                    .destroy = sink_destroy };
  sink->consumer = consumer;
  return &sink->base;
}
