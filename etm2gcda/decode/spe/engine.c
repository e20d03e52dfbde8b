/* Count the load latencies and the mispredicts of Arm SPE.  */

#include "config.h"

#include "etm2gcda/decode/engines.h"

#include <inttypes.h>
#include <string.h>

#include "etm2gcda/decode/spe/record.h"

struct spe_engine
{
  struct trace_sink sink;
  struct profile *profile;
  VEC (struct spe_stream *) streams;
  struct image_profile *part; /* That of PART_IMAGE, as a cache.  */
  const struct image *part_image;
  uint64_t n_records, n_measured, n_damaged;
};

struct spe_stream
{
  struct trace_stream stream;
  struct spe_engine *engine;
  const struct memory_view *view;
  struct spe_record record;
  /* A packet that the last write cut.  */
  uint8_t partial[SPE_PACKET_MAX];
  size_t partial_size;
};

/* Return the part of the profile that RECORD falls in and set *LINK_ADDR, or
   return NULL if the user left its process out.  */
static struct image_profile *
locate (struct spe_stream *stream, const struct spe_record *record,
        uint64_t *link_addr)
{
  struct spe_engine *engine = stream->engine;
  uint64_t valid_until;
  const struct address_space *space = memory_view_select (
      stream->view, &record->context, record->timestamp, &valid_until);
  if (space && space->ignored)
    return NULL;
  const struct mapping *mapping
      = address_space_find (space, record->load_addr);
  const struct image *image = mapping ? mapping->image : image_unknown ();
  *link_addr = record->load_addr - (mapping ? mapping->bias : 0);
  if (image != engine->part_image)
    engine->part = profile_image (engine->profile, image);
  engine->part_image = image;
  return engine->part;
}

static void
end_record (struct spe_stream *stream)
{
  struct spe_engine *engine = stream->engine;
  const struct spe_record *record = &stream->record;
  bool is_sound = record->has_addr && !record->is_damaged;
  bool is_load = record->is_load && record->has_latency;
  bool is_mispredict
      = record->is_mispredicted && !record->is_other_than_branch;
  struct image_profile *part;
  uint64_t link_addr;
  engine->n_records++;
  engine->n_damaged += !is_sound;
  engine->n_measured += is_sound && (is_load || is_mispredict);
  if (is_sound && (is_load || is_mispredict)
      && (part = locate (stream, record, &link_addr)))
    {
      if (is_load)
        profile_add_load (part, link_addr, record->latency);
      else
        profile_add_mispredict (part, link_addr);
    }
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
  (void)info;
  (void)diag;
  *stream = (struct spe_stream){ .stream = { stream_begin, stream_write },
                                 .engine = engine };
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
  if (engine->streams.n && engine->n_measured == 0)
    diag_warn (diag,
               "none of its %" PRIu64 " SPE records is a load or a "
               "mispredicted branch; check the filters of the arm_spe event",
               engine->n_records);
  while (engine->streams.n)
    free (engine->streams.items[--engine->streams.n]);
  engine->part_image = NULL;
  engine->n_records = engine->n_measured = engine->n_damaged = 0;
  return true;
}

static void
engine_destroy (struct trace_sink *sink)
{
  struct spe_engine *engine = (struct spe_engine *)sink;
  VEC_FINI (&engine->streams);
  free (engine);
}

struct trace_sink *
spe_engine_new (struct profile *profile)
{
  struct spe_engine *engine = xcalloc (1, sizeof *engine);
  engine->sink = (struct trace_sink){ .open = engine_open,
                                      .finish = engine_finish,
                                      .destroy = engine_destroy };
  engine->profile = profile;
  return &engine->sink;
}
