/* The fast engine as a trace sink: it cuts streams into jobs.  */

#include "config.h"

#include "etm2gcda/decode/engines.h"

#include <string.h>

#include "etm2gcda/decode/fast/calibrate.h"
#include "etm2gcda/decode/fast/infer-patches.h"
#include "etm2gcda/decode/fast/pool.h"

enum
{
  /* How far from the end of a job its last sync sequence is first sought.  */
  FIRST_SEARCH = 8 << 10,
  /* How many of a stream's jobs with contradictions may change its dialect. */
  MAX_RECALIBRATIONS = 4
};

struct fast_engine
{
  struct trace_sink sink;
  struct profile *profile;
  struct pool *pool;
  bool owns_pool;
  VEC (struct fast_stream *) streams;
  VEC (struct job *) spare_jobs;
  struct patch_search patches;
  /* The latest flush added these to PROFILE for the time being: the counts of
     copies of the jobs that were not full, and the streams' statistics.  */
  VEC (struct job *) previews;
  uint64_t previewed_stats[N_DECODE_STATS];
  bool is_flushed; /* There has been a flush.  */
};

struct fast_stream
{
  struct trace_stream stream;
  struct fast_engine *engine;
  struct trace_unit unit;
  struct dialect dialect;
  bool is_calibrated; /* A job that had a segment has been confirmed.  */
  unsigned n_recalibrations;

  struct job *job;              /* This is being filled; it may be NULL.  */
  uint64_t offset;              /* That job starts here in the stream.  */
  bool is_mid_segment;          /* That job starts inside a segment.  */
  struct job_handover handover; /* The latest confirmed job left this.  */
  struct stream_profile report;
};

bool
fast_engine_accepts (const struct trace_unit *unit)
{
  if (trace_unit_is_unsupported (unit))
    return false;
  if (trace_unit_is_v4 (unit))
    return !(unit->regs[REG_TRCCONFIGR] & TRCCONFIGR_Q_ELEMENTS)
           && unit->regs[REG_TRCIDR8] <= 1;
  return unit->protocol == PROTOCOL_ETMV3 || unit->protocol == PROTOCOL_PTM;
}

/* Make final the counts of JOB, the oldest of STREAM's that is not.  */
static void
confirm (struct fast_stream *stream, struct job *job)
{
  struct job_tools *tools = pool_tools (stream->engine->pool);
  struct job_handover before = stream->handover;
  struct patch_search *patches = &stream->engine->patches;
  job_confirm (job, tools, &stream->dialect, patches->best, &stream->handover);
  if (infer_patches (patches, job, tools, &before))
    {
      job_run_again (job, tools, &stream->dialect, patches->best, &before);
      stream->handover = job->after;
    }

  bool is_first = !stream->is_calibrated;
  stream->is_calibrated |= job->report.stats[STAT_SEGMENTS] > 0;
  if (job->report.stats[STAT_SEGMENTS_RETRACTED] == 0
      || stream->n_recalibrations == MAX_RECALIBRATIONS)
    return;
  stream->n_recalibrations++;
  if (calibrate_again (job, tools, &stream->unit, &before,
                       is_first ? INFER_ALL : INFER_FLOW))
    {
      stream->dialect = job->dialect;
      stream->handover = job->after;
    }
}

/* Confirm the jobs that have run, in order; all of them if WAIT.  */
static void
collect (struct fast_engine *engine, bool wait)
{
  for (struct job *job; (job = pool_take (engine->pool, wait));)
    {
      struct fast_stream *stream = job->owner;
      struct stream_profile *report = &stream->report;
      confirm (stream, job);
      if (!report->retraction_cause)
        {
          report->retraction_cause = job->report.retraction_cause;
          report->retraction_image = job->report.retraction_image;
          report->retraction_offset = job->report.retraction_offset;
        }
      for (size_t i = 0; i < N_DECODE_STATS; i++)
        report->stats[i] += job->report.stats[i];
      VEC_PUSH (&engine->spare_jobs, job);
    }
}

static struct job *
new_job (struct fast_stream *stream)
{
  struct fast_engine *engine = stream->engine;
  struct job *job = engine->spare_jobs.n
                        ? engine->spare_jobs.items[--engine->spare_jobs.n]
                        : xcalloc (1, sizeof *job);
  job->size = job->parts.n = 0;
  job->report = (struct stream_profile){ 0 };
  job->owner = stream;
  return job;
}

static void
append (struct job *job, const uint8_t *bytes, size_t size)
{
  job->bytes
      = xgrow (job->bytes, &job->capacity, job->size + size + PACKET_MAX, 1);
  memcpy (job->bytes + job->size, bytes, size);
  job->size += size;
}

/* Make JOB ready to run as STREAM's next, for its first OWN_SIZE bytes.  If
   STREAM is not calibrated, correct *UNIT to fit them.  */
static void
prepare (struct job *job, const struct fast_stream *stream, size_t own_size,
         struct trace_unit *unit)
{
  job->bytes = xgrow (job->bytes, &job->capacity, job->size + PACKET_MAX, 1);
  memset (job->bytes + job->size, 0, PACKET_MAX);
  job->own_size = own_size;
  job->stream_offset = stream->offset;
  job->before = stream->handover;
  job->dialect = stream->dialect;
  job->patching = stream->engine->patches.best;
  if (!stream->is_calibrated)
    calibrate_first (job, pool_tools (stream->engine->pool), unit);
}

/* Have the first OWN_SIZE bytes of STREAM's job decoded.  */
static void
submit (struct fast_stream *stream, size_t own_size)
{
  struct job *job = stream->job;
  stream->job = NULL;
  /* Where a walk stands inside a segment cannot be guessed.  */
  collect (stream->engine, stream->is_mid_segment);
  prepare (job, stream, own_size, &stream->unit);
  stream->offset += own_size;
  stream->dialect = job->dialect;
  job->is_guessed = !stream->is_mid_segment;
  if (job->is_guessed)
    job->before.state.stack = (struct return_stack){ 0 };
  pool_submit (stream->engine->pool, job);
  /* The sizes of packets must be settled before the next job is cut.  */
  collect (stream->engine, !stream->is_calibrated);
}

/* Return the offset of a sync sequence at which JOB's last part can be cut,
   as late as can be; or 0 if it has none.  Set *UNENDED to the offset of one
   at which the segment before does not end within JOB, or to 0.  */
static size_t
find_cut (const struct job *job, const struct dialect *dialect,
          size_t *unended)
{
  const uint8_t *end = job->bytes + job->size;
  *unended = 0;
  size_t available = job->size - job->parts.items[job->parts.n - 1].start;
  for (size_t reach = FIRST_SEARCH; available > 0; reach *= 4)
    {
      const uint8_t *sync = end - MIN (reach, available - 1), *usable = NULL;
      for (; (sync = walk_find_sync (dialect, sync, end)) < end;
           sync += walk_sync_size (dialect))
        if (walk_tail_ends (dialect, sync, end))
          usable = sync;
        else if (*unended == 0 || sync < job->bytes + *unended)
          *unended = sync - job->bytes;
      if (usable)
        return usable - job->bytes;
      if (reach >= available)
        break;
    }
  return 0;
}

/* STREAM's job is full in the middle of a fragment.  Submit most of it, and
   start the next job with the rest.  */
static void
cut (struct fast_stream *stream)
{
  struct job *job = stream->job, *next = new_job (stream);
  struct job_part part = job->parts.items[job->parts.n - 1];
  size_t unended, own_size = find_cut (job, &stream->dialect, &unended);
  bool is_mid_segment = false;
  if (own_size == 0 && part.start > 0)
    {
      /* The whole of the last fragment can wait for more.  */
      own_size = part.start;
      job->parts.n--;
    }
  else
    {
      is_mid_segment = own_size == 0;
      /* Pause short of a sync sequence, so that the next job has all of the
         tail.  A tail longer than half a job is cut off.  */
      if (is_mid_segment)
        own_size = (unended > JOB_SIZE / 2 ? unended : job->size) - PACKET_MAX;
      part.starts_fragment = false;
    }

  append (next, job->bytes + own_size, job->size - own_size);
  if (own_size == part.start)
    job->size = own_size;
  part.start = 0;
  VEC_PUSH (&next->parts, part);
  submit (stream, own_size);
  stream->job = next;
  stream->is_mid_segment = is_mid_segment;
}

static bool
stream_begin (struct trace_stream *base, const struct memory_view *view,
              struct diag *diag)
{
  struct fast_stream *stream = (struct fast_stream *)base;
  (void)diag;
  if (!stream->job)
    stream->job = new_job (stream);
  struct job *job = stream->job;
  if (job->parts.n && job->parts.items[job->parts.n - 1].start == job->size)
    job->parts.n--;
  VEC_PUSH (&job->parts, (struct job_part){ job->size, view, true });
  return true;
}

static bool
stream_write (struct trace_stream *base, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct fast_stream *stream = (struct fast_stream *)base;
  (void)diag;
  while (size > 0)
    {
      if (stream->job->size == JOB_SIZE)
        cut (stream);
      size_t taken = MIN (size, JOB_SIZE - stream->job->size);
      append (stream->job, bytes, taken);
      bytes += taken;
      size -= taken;
    }
  return true;
}

static struct trace_stream *
engine_open (struct trace_sink *sink, const struct stream_info *info,
             struct diag *diag)
{
  struct fast_engine *engine = (struct fast_engine *)sink;
  struct fast_stream *stream = xmalloc (sizeof *stream);
  (void)diag;
  *stream = (struct fast_stream){
    .stream = { stream_begin, stream_write },
    .engine = engine,
    .unit = info->unit,
    .dialect = dialect_of_unit (&info->unit, info->no_retract),
    .report = { .input = xstrdup (info->input),
                .name = xstrdup (info->name),
                .trace_id = info->trace_id,
                .protocol = trace_protocol_name (info->unit.protocol) }
  };
  VEC_PUSH (&engine->streams, stream);
  return &stream->stream;
}

/* Add to the profile the counts of every job that was submitted, and take back
   what the latest flush added for the time being.  */
static void
settle (struct fast_engine *engine)
{
  collect (engine, true);
  pool_empty (engine->pool, engine->profile);
  for (size_t i = 0; i < N_DECODE_STATS; i++)
    engine->profile->stats[i] -= engine->previewed_stats[i];
  memset (engine->previewed_stats, 0, sizeof engine->previewed_stats);
  if (engine->previews.n == 0)
    return;
  while (engine->previews.n)
    {
      struct job *job = engine->previews.items[--engine->previews.n];
      job_run (job, pool_tools (engine->pool), -1);
      VEC_PUSH (&engine->spare_jobs, job);
    }
  pool_empty (engine->pool, engine->profile);
  pair_map_sort (&engine->profile->unmapped);
}

static void
preview_stats (struct fast_engine *engine, const struct stream_profile *report)
{
  for (size_t i = 0; i < N_DECODE_STATS; i++)
    {
      engine->profile->stats[i] += report->stats[i];
      engine->previewed_stats[i] += report->stats[i];
    }
}

/* Count a copy of the job that STREAM is filling, as if the stream ended.  The
   job itself is left alone, so the stream is cut as a file would be.  */
static void
preview (struct fast_stream *stream)
{
  struct job *copy = new_job (stream);
  for (size_t i = 0; i < stream->job->parts.n; i++)
    VEC_PUSH (&copy->parts, stream->job->parts.items[i]);
  append (copy, stream->job->bytes, stream->job->size);
  struct trace_unit unit = stream->unit;
  prepare (copy, stream, copy->size, &unit);
  job_run (copy, pool_tools (stream->engine->pool), 1);
  preview_stats (stream->engine, &copy->report);
  VEC_PUSH (&stream->engine->previews, copy);
}

static bool
engine_flush (struct trace_sink *sink, struct diag *diag)
{
  struct fast_engine *engine = (struct fast_engine *)sink;
  (void)diag;
  engine->is_flushed = true;
  settle (engine);
  for (size_t i = 0; i < engine->streams.n; i++)
    {
      struct fast_stream *stream = engine->streams.items[i];
      preview_stats (engine, &stream->report);
      if (stream->job && stream->job->size)
        preview (stream);
    }
  pool_empty (engine->pool, engine->profile);
  return true;
}

static bool
engine_finish (struct trace_sink *sink, struct diag *diag)
{
  struct fast_engine *engine = (struct fast_engine *)sink;
  (void)diag;
  for (size_t i = 0; i < engine->streams.n; i++)
    if (engine->streams.items[i]->job)
      submit (engine->streams.items[i], engine->streams.items[i]->job->size);
  collect (engine, true);
  /* A graph must not outlive the patchings that it refers to.  */
  if (engine->streams.n
      && (engine->owns_pool || engine->patches.tried.n || engine->is_flushed))
    settle (engine);

  for (size_t i = 0; i < engine->streams.n; i++)
    {
      struct fast_stream *stream = engine->streams.items[i];
      profile_add_stream (engine->profile, &stream->report);
      free (stream->report.input);
      free (stream->report.name);
      free (stream);
    }
  engine->streams.n = 0;
  return true;
}

static void
engine_destroy (struct trace_sink *sink)
{
  struct fast_engine *engine = (struct fast_engine *)sink;
  if (engine->owns_pool)
    pool_free (engine->pool);
  for (size_t i = 0; i < engine->spare_jobs.n; i++)
    {
      struct job *job = engine->spare_jobs.items[i];
      VEC_FINI (&job->parts);
      free (job->bytes);
      free (job);
    }
  VEC_FINI (&engine->spare_jobs);
  VEC_FINI (&engine->previews);
  patch_search_fini (&engine->patches);
  VEC_FINI (&engine->streams);
  free (engine);
}

struct trace_sink *
fast_engine_new_in (struct profile *profile, struct pool *pool)
{
  struct fast_engine *engine = xcalloc (1, sizeof *engine);
  engine->sink = (struct trace_sink){ .open = engine_open,
                                      .finish = engine_finish,
                                      .destroy = engine_destroy,
                                      .flush = engine_flush };
  engine->profile = profile;
  engine->pool = pool;
  return &engine->sink;
}

struct trace_sink *
fast_engine_new (struct profile *profile, unsigned n_threads)
{
  struct trace_sink *sink = fast_engine_new_in (profile, pool_new (n_threads));
  ((struct fast_engine *)sink)->owns_pool = true;
  return sink;
}
