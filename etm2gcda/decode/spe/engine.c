/* Turn the records of Arm SPE into samples: where each operation was, what a
   branch did, and how long a load took.  */

#include "config.h"

#include "etm2gcda/decode/engines.h"

#include <inttypes.h>
#include <string.h>

#include "etm2gcda/decode/code-samples.h"
#include "etm2gcda/decode/spe/record.h"

struct spe_engine
{
  struct trace_sink sink;
  struct code_samples samples;
  VEC (struct spe_stream *) streams;
  uint64_t n_records, n_damaged;
};

struct spe_stream
{
  struct trace_stream stream;
  struct spe_engine *engine;
  const struct memory_view *view;
  struct spe_settings settings;
  struct spe_record record;
  /* A packet that the last write cut.  */
  uint8_t partial[SPE_PACKET_MAX];
  size_t partial_size;
};

static struct image_address
locate (const struct address_space *space, uint64_t load_addr)
{
  return image_address_in (address_space_find (space, load_addr), load_addr);
}

/* Add the place of STREAM's record, which is PC in SPACE.  */
static void
add_place (const struct spe_stream *stream, const struct address_space *space,
           struct image_address pc)
{
  static const char *const names[]
      = { [SPE_KEEPS_ALL] = SPE_EVENT_ALL,
          [SPE_KEEPS_BRANCHES] = SPE_EVENT_BRANCHES,
          [SPE_KEEPS_SOME] = SPE_EVENT_FILTERED };
  const struct spe_record *record = &stream->record;
  enum spe_filter filter = stream->settings.filter;
  /* SPE also samples operations on a mispredicted path.  The loads and stores
     that a filter keeps beside the branches would favour the code that has
     them.  */
  if (record->is_abandoned
      || (filter == SPE_KEEPS_BRANCHES && !record->is_branch))
    return;

  struct code_sample sample = { .event = { METHOD_SPE, names[filter] },
                                .period = stream->settings.period,
                                .pc = pc };
  if (record->is_branch)
    sample.outcome = record->is_not_taken ? OUTCOME_NOT_TAKEN : OUTCOME_TAKEN;
  if (record->has_target)
    sample.target = locate (space, record->target);
  code_samples_add (&stream->engine->samples, &sample);
}

static void
add_record (const struct spe_stream *stream)
{
  const struct spe_record *record = &stream->record;
  uint64_t valid_until;
  const struct address_space *space = memory_view_select (
      stream->view, &record->context, record->timestamp, &valid_until);
  if (space && space->ignored)
    return;

  struct image_address pc = locate (space, record->load_addr);
  bool is_load = record->is_load && record->has_latency;
  if (is_load || (record->is_mispredicted && !record->is_other_than_branch))
    code_samples_add_pmu (
        &stream->engine->samples,
        &(struct pmu_sample){ is_load ? SAMPLE_LOAD : SAMPLE_MISPREDICT,
                              pc.image, pc.link_addr, record->latency });
  add_place (stream, space, pc);
}

static void
end_record (struct spe_stream *stream)
{
  stream->engine->n_records++;
  if (stream->record.has_addr && !stream->record.is_damaged)
    add_record (stream);
  else
    stream->engine->n_damaged++;
  stream->record = (struct spe_record){ 0 };
}

static bool
stream_begin (struct trace_stream *base, const struct memory_view *view,
              struct diag *diag)
{
  struct spe_stream *stream = (struct spe_stream *)base;
  (void)diag;
  stream->view = view;
  stream->record = (struct spe_record){ 0 };
  stream->partial_size = 0;
  return true;
}

/* Take the packet that starts the SIZE BYTES, and return its size, or 0.  */
static size_t
take_packet (struct spe_stream *stream, const uint8_t *bytes, size_t size)
{
  size_t used = spe_record_add (&stream->record, bytes, size);
  if (stream->record.is_complete)
    end_record (stream);
  return used;
}

static bool
stream_write (struct trace_stream *base, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct spe_stream *stream = (struct spe_stream *)base;
  (void)diag;
  while (size)
    {
      size_t used
          = stream->partial_size ? 0 : take_packet (stream, bytes, size);
      if (used == 0)
        {
          stream->partial[stream->partial_size++] = bytes[used++];
          if (take_packet (stream, stream->partial, stream->partial_size))
            stream->partial_size = 0;
        }
      bytes += used;
      size -= used;
    }
  return true;
}

static struct trace_stream *
engine_open (struct trace_sink *sink, const struct stream_info *info,
             struct diag *diag)
{
  struct spe_engine *engine = (struct spe_engine *)sink;
  struct spe_stream *stream = xmalloc (sizeof *stream);
  (void)diag;
  *stream = (struct spe_stream){ .stream = { stream_begin, stream_write },
                                 .engine = engine,
                                 .settings = info->spe };
  VEC_PUSH (&engine->streams, stream);
  return &stream->stream;
}

static bool
engine_finish (struct trace_sink *sink, struct diag *diag)
{
  struct spe_engine *engine = (struct spe_engine *)sink;
  if (engine->n_damaged)
    diag_warn (diag,
               "%" PRIu64 " of %" PRIu64
               " SPE records are damaged, and are not counted",
               engine->n_damaged, engine->n_records);
  if (engine->streams.n && engine->n_records == 0)
    diag_warn (diag, "it has no SPE record; check the filters and the period "
                     "of the arm_spe event");
  code_samples_finish (&engine->samples, diag);
  while (engine->streams.n)
    free (engine->streams.items[--engine->streams.n]);
  engine->n_records = engine->n_damaged = 0;
  return true;
}

static void
engine_destroy (struct trace_sink *sink)
{
  struct spe_engine *engine = (struct spe_engine *)sink;
  VEC_FINI (&engine->streams);
  code_samples_fini (&engine->samples);
  free (engine);
}

struct trace_sink *
spe_engine_new (struct profile *profile)
{
  struct spe_engine *engine = xcalloc (1, sizeof *engine);
  engine->sink = (struct trace_sink){ .open = engine_open,
                                      .finish = engine_finish,
                                      .destroy = engine_destroy };
  engine->samples.profile = profile;
  return &engine->sink;
}
