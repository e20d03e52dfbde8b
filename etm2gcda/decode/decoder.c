/* The sink that hands each stream of a capture to the right engine.  */

#include "config.h"

#include "etm2gcda/decode/decoder.h"

#include "etm2gcda/decode/code-samples.h"
#include "etm2gcda/decode/dry-run.h"
#include "etm2gcda/decode/engines.h"
#include "etm2gcda/decode/mtb/engine.h"

enum engine
{
  ENGINE_FAST,
  ENGINE_OPENCSD,
  ENGINE_SPE,
  ENGINE_MTB,
  ENGINE_PATHS, /* This one runs beside another.  */
  N_ENGINES
};

struct decoder
{
  struct trace_sink sink;
  struct decoder_options options;
  struct trace_sink *engines[N_ENGINES]; /* Each is made when first needed. */
  VEC (struct routed_stream *) streams;
  struct code_samples samples;
};

struct routed_stream
{
  struct trace_stream stream;
  const struct image_set *images;
  /* The streams of the engine, of the paths' engine and of the observer.  */
  struct trace_stream *targets[3];
  size_t n_targets;
};

static bool
stream_begin (struct trace_stream *base, const struct memory_view *view,
              struct diag *diag)
{
  struct routed_stream *stream = (struct routed_stream *)base;
  const struct image_set *images = stream->images;
  if (!view->select && view->space == &images->given_space && images->clash[0])
    return diag_error (diag,
                       "%s and %s have code at the same addresses; say where "
                       "each was loaded with --elf=FILE@BIAS",
                       images->clash[0]->path, images->clash[1]->path);
  for (size_t i = 0; i < stream->n_targets; i++)
    if (!stream->targets[i]->begin (stream->targets[i], view, diag))
      return false;
  return true;
}

static bool
stream_write (struct trace_stream *base, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct routed_stream *stream = (struct routed_stream *)base;
  for (size_t i = 0; i < stream->n_targets; i++)
    if (!stream->targets[i]->write (stream->targets[i], bytes, size, diag))
      return false;
  return true;
}

static struct trace_sink *
engine_new (const struct decoder_options *options, enum engine kind)
{
  switch (kind)
    {
    case ENGINE_FAST:
      if (options->on_fast_engine)
        options->on_fast_engine (options->data);
      return options->shared_pool
                 ? fast_engine_new_in (options->profile, options->shared_pool)
                 : fast_engine_new (options->profile, options->n_threads);
    case ENGINE_SPE:
      return spe_engine_new (options->profile);
    case ENGINE_MTB:
      {
        struct trace_sink *engine = mtb_engine_new (options->profile);
        mtb_engine_watch (engine, options->path_watch);
        return engine;
      }
    default:
      return opencsd_engine_new (options->profile);
    }
}

static struct trace_sink *
engine_for (struct decoder *decoder, const struct trace_unit *unit)
{
  const struct decoder_options *options = &decoder->options;
  enum engine kind = ENGINE_OPENCSD;
  if (unit->protocol == PROTOCOL_SPE)
    kind = ENGINE_SPE;
  else if (unit->protocol == PROTOCOL_MTB)
    kind = ENGINE_MTB;
  else if (!options->only_opencsd && fast_engine_accepts (unit))
    kind = ENGINE_FAST;

  if (!decoder->engines[kind])
    decoder->engines[kind] = engine_new (options, kind);
  return decoder->engines[kind];
}

static bool
add_target (struct routed_stream *stream, struct trace_sink *sink,
            const struct stream_info *info, struct diag *diag)
{
  struct trace_stream *target = sink->open (sink, info, diag);
  if (target)
    stream->targets[stream->n_targets++] = target;
  return target != NULL;
}

static struct trace_stream *
decoder_open (struct trace_sink *sink, const struct stream_info *given,
              struct diag *diag)
{
  struct decoder *decoder = (struct decoder *)sink;
  const struct decoder_options *options = &decoder->options;
  if (options->observer && given->unit.protocol == PROTOCOL_MTB)
    {
      diag_error (diag, "--elements lists the trace of an ETM; for an MTB, "
                        "use --counts or --ranges");
      return NULL;
    }

  struct routed_stream *stream = xmalloc (sizeof *stream);
  *stream = (struct routed_stream){ .stream = { stream_begin, stream_write },
                                    .images = options->images };
  VEC_PUSH (&decoder->streams, stream);
  struct stream_info info = *given;
  info.no_retract |= options->no_retract;

  if (options->profile
      && !add_target (stream, engine_for (decoder, &info.unit), &info, diag))
    return NULL;
  if (decoder->engines[ENGINE_PATHS] && info.unit.protocol != PROTOCOL_SPE
      && info.unit.protocol != PROTOCOL_MTB
      && !add_target (stream, decoder->engines[ENGINE_PATHS], &info, diag))
    return NULL;
  if (options->observer && info.unit.protocol != PROTOCOL_SPE
      && !add_target (stream, options->observer, &info, diag))
    return NULL;
  return &stream->stream;
}

static void
decoder_sample (struct trace_sink *sink, const struct pmu_sample *sample)
{
  struct decoder *decoder = (struct decoder *)sink;
  if (decoder->options.profile)
    code_samples_add_pmu (&decoder->samples, sample);
}

static void
decoder_code_sample (struct trace_sink *sink, const struct code_sample *sample)
{
  struct decoder *decoder = (struct decoder *)sink;
  if (decoder->options.profile)
    code_samples_add (&decoder->samples, sample);
}

static bool
decoder_flush (struct trace_sink *sink, struct diag *diag)
{
  struct decoder *decoder = (struct decoder *)sink;
  for (size_t i = 0; i < N_ENGINES; i++)
    {
      struct trace_sink *engine = decoder->engines[i];
      if (engine && engine->flush && !engine->flush (engine, diag))
        return false;
    }
  return true;
}

static bool
decoder_finish (struct trace_sink *sink, struct diag *diag)
{
  struct decoder *decoder = (struct decoder *)sink;
  struct trace_sink *observer = decoder->options.observer;
  bool ok = !observer || observer->finish (observer, diag);
  for (size_t i = 0; i < N_ENGINES; i++)
    if (decoder->engines[i])
      ok &= decoder->engines[i]->finish (decoder->engines[i], diag);
  code_samples_finish (&decoder->samples, diag);
  while (decoder->streams.n)
    free (decoder->streams.items[--decoder->streams.n]);
  return ok;
}

static void
decoder_destroy (struct trace_sink *sink)
{
  struct decoder *decoder = (struct decoder *)sink;
  for (size_t i = 0; i < N_ENGINES; i++)
    if (decoder->engines[i])
      decoder->engines[i]->destroy (decoder->engines[i]);
  VEC_FINI (&decoder->streams);
  code_samples_fini (&decoder->samples);
  free (decoder);
}

struct trace_sink *
decoder_new (struct decoder_options options)
{
  struct decoder *decoder = xcalloc (1, sizeof *decoder);
  decoder->sink
      = (struct trace_sink){ .open = decoder_open,
                             .sample = decoder_sample,
                             .finish = decoder_finish,
                             .destroy = decoder_destroy,
                             .count_unmapped = dry_run_count_unmapped,
                             .code_sample = decoder_code_sample,
                             .flush = decoder_flush };
  decoder->options = options;
  if (options.profile && options.path_watch)
    decoder->engines[ENGINE_PATHS]
        = paths_engine_new (options.profile, options.path_watch);
  decoder->samples.profile = options.profile;
  return &decoder->sink;
}
