/* The OpenCSD engine: a follower for each stream's elements.  */

#include "config.h"

#include "etm2gcda/decode/engines.h"
#include "etm2gcda/decode/opencsd/checker.h"
#include "etm2gcda/decode/opencsd/element-sink.h"

struct engine
{
  struct element_consumer base;
  struct profile *profile;
};

struct engine_stream
{
  struct profile *profile;
  struct stream_profile figures;
  struct follower *follower;
};

static void *
open_stream (struct element_consumer *base, const struct stream_info *info,
             struct pieces *pieces)
{
  struct engine_stream *stream = xmalloc (sizeof *stream);
  stream->profile = ((struct engine *)base)->profile;
  stream->figures = (struct stream_profile){ .input = xstrdup (info->input),
                                             .name = xstrdup (info->name),
                                             .trace_id = info->trace_id,
                                             .protocol = trace_protocol_name (
                                                 info->unit.protocol) };
  stream->follower
      = follower_new (info, pieces, stream->profile, &stream->figures);
  return stream;
}

static bool
take_element (void *state, const struct element *element, struct diag *diag)
{
  (void)diag;
  follower_take (((struct engine_stream *)state)->follower, element);
  return true;
}

static bool
close_stream (void *state, bool is_whole, struct diag *diag)
{
  struct engine_stream *stream = state;
  (void)diag;
  if (is_whole)
    profile_add_stream (stream->profile, &stream->figures);
  follower_free (stream->follower);
  free (stream->figures.input);
  free (stream->figures.name);
  free (stream);
  return true;
}

static void
destroy_engine (struct element_consumer *base)
{
  free (base);
}

struct trace_sink *
opencsd_engine_new (struct profile *profile)
{
  struct engine *engine = xmalloc (sizeof *engine);
  *engine = (struct engine){ { ALL_ELEMENTS_AND_MARKS, open_stream,
                               take_element, close_stream, destroy_engine },
                             profile };
  return element_sink_new (&engine->base);
}
