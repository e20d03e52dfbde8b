/* Route fragments of AUX data to the sink's streams, one for each unit.  */

#include "config.h"

#include "etm2gcda/capture/perf/streams.h"

#include <inttypes.h>
#include <stdio.h>

#include "etm2gcda/capture/perf/disambiguate.h"

struct perf_stream
{
  struct perf_unit unit; /* Its registers include those from the user.  */
  char name[sizeof "thread -2147483648"];
  struct stream_info info;
  struct trace_stream *out;
  /* NULL unless code was replaced during the current fragment.  */
  struct disambiguator *disambiguator;
  const struct memory_view *view;
  uint64_t fragment_number; /* The number of the fragment that OUT is in.  */
};

struct perf_feed
{
  struct perf_streams *streams;
  struct deframer *deframer; /* NULL until there are frames.  */
  struct perf_fragment fragment;
  uint64_t fragment_number; /* Unique among all feeds; never 0.  */
  bool has_data;            /* The current fragment has had some bytes.  */
};

void
perf_streams_init (struct perf_streams *streams, struct capture *capture,
                   const char *path, const struct perf_units *units,
                   struct perf_views *views)
{
  *streams = (struct perf_streams){
    .capture = capture, .path = path, .units = units, .views = views
  };
}

void
perf_streams_fini (struct perf_streams *streams)
{
  for (size_t i = 0; i < streams->all.n; i++)
    {
      disambiguator_free (streams->all.items[i]->disambiguator);
      free (streams->all.items[i]);
    }
  VEC_FINI (&streams->all);
  index_map_fini (&streams->index);
}

/* Return the stream of UNIT, or of the thread TID if the unit has no CPU.  */
static struct perf_stream *
find_stream (struct perf_streams *streams, const struct perf_unit *unit,
             int32_t tid, struct diag *diag)
{
  const struct capture_options *options = streams->capture->options;
  struct trace_sink *sink = streams->capture->sink;
  uint64_t key = (uint64_t)perf_cpu_or_thread (unit->cpu, tid);
  size_t index = index_map_get (&streams->index, key);
  if (index != NO_INDEX)
    return streams->all.items[index];

  struct perf_stream *stream = xcalloc (1, sizeof *stream);
  VEC_PUSH (&streams->all, stream);
  stream->unit = *unit;
  if (unit->unit.protocol != PROTOCOL_SPE)
    trace_unit_state (&stream->unit.unit, options->regs, options->stated_regs);
  snprintf (stream->name, sizeof stream->name, "%s %" PRId32,
            unit->cpu != PERF_NONE ? "cpu" : "thread",
            unit->cpu != PERF_NONE ? unit->cpu : tid);
  stream->info = (struct stream_info){ .input = streams->path,
                                       .name = stream->name,
                                       .trace_id = unit->trace_id,
                                       .cpu = unit->cpu,
                                       .unit = stream->unit.unit };
  if (unit->unit.protocol == PROTOCOL_SPE)
    stream->info.spe = perf_events_spe_settings (
        &streams->views->tasks->files.header->events,
        streams->units->spe_type);
  if (!(stream->out = sink->open (sink, &stream->info, diag)))
    return NULL;
  index_map_set (&streams->index, key, streams->all.n - 1);
  return stream;
}

/* Return the window of what UNIT wrote in FRAGMENT.  */
static struct perf_window
window_of (struct perf_tasks *tasks, const struct perf_fragment *fragment,
           const struct perf_unit *unit)
{
  const char *arch = tasks->files.header->arch;
  bool is_own = fragment->is_thread || unit->cpu == fragment->cpu;
  struct perf_window window = {
    .from = fragment->after,
    .until = fragment->until,
    .horizon = tasks->horizon,
    .cpu_or_thread
    = perf_cpu_or_thread (is_own ? fragment->cpu : unit->cpu, fragment->tid),
    .tid = is_own ? fragment->tid : PERF_NONE,
    .is_thread = fragment->is_thread,
    .has_one_process = tasks->processes.all.n == 1,
    .has_asids = unit->unit.arch < 8 || (arch && !strncmp (arch, "armv7", 5)),
    .unit = unit
  };
  /* The window opens no earlier than the unit's next start.  Another CPU that
     shares the sink may have been running all along, so only its very first
     start is a bound.  */
  const struct timeline *starts
      = timelines_get (&tasks->starts, window.cpu_or_thread);
  size_t next = timeline_count (starts, window.from);
  if (next < starts->entries.n && (is_own || next == 0)
      && perf_time_before (starts->entries.items[next].when, window.until))
    window.from = starts->entries.items[next].when;
  if (is_own)
    timelines_forget (&tasks->starts, window.cpu_or_thread, next);
  return window;
}

static bool
end_fragment (struct perf_stream *stream, struct diag *diag)
{
  bool ok = !stream->disambiguator
            || disambiguator_finish (stream->disambiguator, diag);
  disambiguator_free (stream->disambiguator);
  stream->disambiguator = NULL;
  return ok;
}

/* Begin STREAM's part of FEED's fragment.  */
static bool
begin_fragment (struct perf_feed *feed, struct perf_stream *stream,
                struct diag *diag)
{
  struct perf_views *views = feed->streams->views;
  struct perf_window window
      = window_of (views->tasks, &feed->fragment, &stream->unit);
  if (!end_fragment (stream, diag))
    return false;
  stream->fragment_number = feed->fragment_number;
  stream->disambiguator
      = disambiguator_new (views, &window, feed->streams->capture->sink,
                           &stream->info, stream->out);
  if (stream->disambiguator)
    return true;
  stream->view = perf_views_get (views, &window, stream->view);
  return stream->out->begin (stream->out, stream->view, diag);
}

/* Pass on SIZE BYTES that UNIT wrote in FEED's fragment.  */
static bool
pass_on (struct perf_feed *feed, const struct perf_unit *unit,
         const uint8_t *bytes, size_t size, struct diag *diag)
{
  struct perf_streams *streams = feed->streams;
  int wanted_id = streams->capture->options->trace_id;
  feed->has_data = true;
  if (wanted_id >= 0 && unit->trace_id >= 0 && unit->trace_id != wanted_id)
    {
      streams->left_out[unit->trace_id % N_TRACE_IDS] += size;
      return true;
    }
  struct perf_stream *stream
      = find_stream (streams, unit, feed->fragment.tid, diag);
  if (!stream
      || (stream->fragment_number != feed->fragment_number
          && !begin_fragment (feed, stream, diag)))
    return false;
  streams->n_bytes_passed += size;
  return stream->disambiguator
             ? disambiguator_write (stream->disambiguator, bytes, size, diag)
             : stream->out->write (stream->out, bytes, size, diag);
}

static bool
take_deframed (void *data, unsigned trace_id, const uint8_t *bytes,
               size_t size, struct diag *diag)
{
  struct perf_feed *feed = data;
  const struct perf_unit *unit = perf_units_with_id (
      feed->streams->units, (int)trace_id, feed->fragment.cpu);
  if (!unit)
    feed->streams->unowned[trace_id] += size;
  return !unit || pass_on (feed, unit, bytes, size, diag);
}

/* Count a barrier packet as a gap, unless it opens a fragment: there it only
   repeats what the AUX record says.  */
static bool
take_barrier (void *data, struct diag *diag)
{
  struct perf_feed *feed = data;
  (void)diag;
  feed->streams->capture->report.gaps += feed->has_data;
  feed->has_data = false;
  feed->fragment_number = ++feed->streams->n_fragments;
  return true;
}

struct perf_feed *
perf_feed_new (struct perf_streams *streams)
{
  struct perf_feed *feed = xcalloc (1, sizeof *feed);
  feed->streams = streams;
  return feed;
}

void
perf_feed_free (struct perf_feed *feed)
{
  if (feed)
    deframer_free (feed->deframer);
  free (feed);
}

bool
perf_feed_begin (struct perf_feed *feed, const struct perf_fragment *fragment,
                 struct diag *diag)
{
  if (feed->deframer && !deframer_reset (feed->deframer, diag))
    return false;
  if (fragment)
    feed->fragment = *fragment;
  feed->fragment_number = ++feed->streams->n_fragments;
  feed->has_data = false;
  return true;
}

bool
perf_feed_write (struct perf_feed *feed, const uint8_t *bytes, size_t size,
                 struct diag *diag)
{
  const struct perf_fragment *fragment = &feed->fragment;
  const struct perf_units *units = feed->streams->units;
  if (units->kind == AUX_SPE)
    {
      struct perf_unit unit = {
        .unit
        = { .protocol = PROTOCOL_SPE, .core_profile = CORE_A, .arch = 8 },
        .cpu = fragment->is_thread ? PERF_NONE : fragment->cpu,
        .trace_id = -1
      };
      return pass_on (feed, &unit, bytes, size, diag);
    }
  if (fragment->is_raw)
    {
      /* A thread's records may not say where it ran.  */
      const struct perf_unit *unit = perf_units_of_cpu (units, fragment->cpu);
      return pass_on (feed, unit ? unit : units->all.items, bytes, size, diag);
    }
  if (!feed->deframer)
    feed->deframer = deframer_new (
        (struct frame_receiver){ take_deframed, take_barrier, feed });
  return deframer_write (feed->deframer, bytes, size, diag);
}

/* Put in TEXT the IDs that have bytes in SIZES, and return their total.  */
static uint64_t
list_ids (const uint64_t sizes[N_TRACE_IDS], char *text)
{
  uint64_t total = 0;
  for (unsigned id = 0; id < N_TRACE_IDS; id++)
    if (sizes[id])
      {
        text += sprintf (text, "%s0x%x", total ? ", " : "", id);
        total += sizes[id];
      }
  return total;
}

bool
perf_streams_finish (struct perf_streams *streams, struct diag *diag)
{
  for (size_t i = 0; i < streams->all.n; i++)
    if (!end_fragment (streams->all.items[i], diag))
      return false;

  char ids[N_TRACE_IDS * sizeof ", 0x7f"];
  uint64_t size = list_ids (streams->unowned, ids);
  if (size)
    diag_warn (diag,
               "%" PRIu64 " bytes with trace ID %s are left out, since the "
               "file names no CPU for them; a kernel from 6.4 on needs a perf "
               "or simpleperf as new",
               size, ids);
  if (streams->n_bytes_passed || !list_ids (streams->left_out, ids))
    return true;
  return diag_error (diag, "no trace has ID 0x%x; the IDs present are %s",
                     (unsigned)streams->capture->options->trace_id, ids);
}
