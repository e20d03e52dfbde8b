/* The OpenCSD engine: a checker for each stream's elements.  The same engine
   counts the paths through decisions, and then drops its other counts.  */

#include "config.h"

#include "etm2gcda/decode/engines.h"
#include "etm2gcda/decode/opencsd/checker.h"
#include "etm2gcda/decode/opencsd/element-sink.h"

struct engine
{
  struct element_consumer base;
  struct profile *profile;
  /* If this is not NULL, PROFILE gets only the paths through its decisions,
     and all else goes to DROPPED.  */
  struct path_watch *watch;
  struct profile dropped;
};

struct engine_stream
{
  struct profile *profile;
  struct stream_profile figures;
  /* A flush has added this much of the statistics of FIGURES to PROFILE.  */
  uint64_t flushed_stats[N_DECODE_STATS];
  struct checker *checker;
  struct path_counter *paths; /* This is NULL if the engine has no WATCH.  */
};

static void *
open_stream (struct element_consumer *base, const struct stream_info *info,
             struct block_cache *blocks)
{
  struct engine_stream *stream = xcalloc (1, sizeof *stream);
  struct engine *engine = (struct engine *)base;
  stream->profile = engine->watch ? &engine->dropped : engine->profile;
  stream->figures = (struct stream_profile){ .input = xstrdup (info->input),
                                             .name = xstrdup (info->name),
                                             .trace_id = info->trace_id,
                                             .protocol = trace_protocol_name (
                                                 info->unit.protocol) };
  stream->checker
      = checker_new (info, blocks, stream->profile, &stream->figures);
  if (engine->watch)
    stream->paths = path_counter_new (engine->watch, engine->profile);
  checker_count_paths (stream->checker, stream->paths);
  return stream;
}

static bool
take_elements (void *state, const struct element *elements, size_t n,
               struct diag *diag)
{
  (void)diag;
  checker_take (((struct engine_stream *)state)->checker, elements, n);
  return true;
}

static void
flush_stream (void *state)
{
  struct engine_stream *stream = state;
  checker_flush (stream->checker);
  for (size_t i = 0; i < N_DECODE_STATS; i++)
    {
      stream->profile->stats[i]
          += stream->figures.stats[i] - stream->flushed_stats[i];
      stream->flushed_stats[i] = stream->figures.stats[i];
    }
}

static bool
close_stream (void *state, bool is_whole, struct diag *diag)
{
  struct engine_stream *stream = state;
  (void)diag;
  if (is_whole)
    {
      checker_flush (stream->checker);
      for (size_t i = 0; i < N_DECODE_STATS; i++)
        stream->profile->stats[i] -= stream->flushed_stats[i];
      profile_add_stream (stream->profile, &stream->figures);
    }
  checker_free (stream->checker);
  path_counter_free (stream->paths);
  free (stream->figures.input);
  free (stream->figures.name);
  free (stream);
  return true;
}

static void
destroy_engine (struct element_consumer *base)
{
  profile_fini (&((struct engine *)base)->dropped);
  free (base);
}

struct trace_sink *
paths_engine_new (struct profile *profile, struct path_watch *watch)
{
  struct engine *engine = xmalloc (sizeof *engine);
  *engine = (struct engine){ { .mask = ALL_ELEMENTS_AND_EVENTS,
                               .finds_blocks = true,
                               .open = open_stream,
                               .take = take_elements,
                               .flush = flush_stream,
                               .close = close_stream,
                               .destroy = destroy_engine },
                             .profile = profile,
                             .watch = watch };
  return element_sink_new (&engine->base);
}

struct trace_sink *
opencsd_engine_new (struct profile *profile)
{
  return paths_engine_new (profile, NULL);
}
