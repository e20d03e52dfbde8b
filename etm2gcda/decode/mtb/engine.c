/* Count the records of a Micro Trace Buffer.

   A record is two words: where the flow of control left its straight line, and
   where it went.  So the code from one record's destination to the next one's
   source ran once.  Each such run is checked against the code by itself, and
   stands for a segment in the statistics.  doc/internals/capture.md has an
   example.  */

#include "config.h"

#include "etm2gcda/decode/mtb/engine.h"

#include "etm2gcda/decode/mtb/run.h"
#include "etm2gcda/decode/path-counter.h"
#include "gcov-io/support/cursor.h"
#include "gcov-io/support/maps.h"
#include "gcov-io/support/phrase.h"

/* From this address up, a value in the PC is EXC_RETURN or FNC_RETURN.  */
#define FIRST_MAGIC_ADDRESS UINT32_C (0xfe000000)
#define FIRST_EXC_RETURN UINT32_C (0xff000000)

struct record
{
  uint32_t source, destination;
  /* The A flag: an exception or a debugger changed the PC, and the instruction
     at SOURCE did not run.  */
  bool is_exception;
  bool is_first; /* The S flag: tracing started since the former record.  */
};

/* A run that the code allows, with the record that ended it.  */
struct tally
{
  struct mtb_run run;
  struct record record;
  uint64_t count; /* It ran this often since the last flush.  */
};

struct mtb_stream
{
  struct trace_stream base;
  struct profile *profile;
  struct stream_profile summary; /* It owns its strings.  */
  bool no_retract;
  const struct address_space *space;
  /* If WATCH is not NULL, PATHS counts the paths of the current fragment.  */
  struct path_watch *watch;
  struct path_counter *paths;

  VEC (struct tally) tallies;
  mtb_block_vec blocks; /* The blocks of the tallies' runs.  */
  /* From a run's start, and the two words of its record, to its tally.  */
  struct index_map tally_index;
  /* The addresses at which exceptions came, each with the value 1.  */
  struct u64_map interrupted;

  bool has_start; /* START is known.  */
  uint32_t start; /* The latest record led here.  */
  /* The index of a tally whose branch is an exception return that waits for
     its target, or NO_INDEX.  */
  size_t returning;
  uint64_t n_restarts; /* Records with the S flag that follow another.  */

  uint8_t partial[MTB_RECORD_SIZE]; /* A record that the last write cut.  */
  size_t partial_size;
};

struct mtb_engine
{
  struct trace_sink sink;
  struct profile *profile;
  struct path_watch *watch; /* Borrowed, or NULL.  */
  VEC (struct mtb_stream *) streams;
};

/* Count COUNT times the branch that ends TALLY's run, as one to the load
   address TARGET.  */
static void
add_branch (struct mtb_stream *stream, const struct tally *tally,
            uint32_t target, uint64_t count)
{
  const struct mtb_run *run = &tally->run;
  const struct mtb_block *block
      = &stream->blocks.items[run->first_block + run->n_blocks - 1];
  const struct mapping *mapping = address_space_find (stream->space, target);
  bool is_inside = mapping && mapping->image == block->image
                   && target < FIRST_MAGIC_ADDRESS;
  profile_add_branch (profile_image (stream->profile, block->image),
                      (struct profile_branch){
                          mtb_block_last_addr (block),
                          is_inside ? target - mapping->bias : PROFILE_OUTSIDE,
                          count });
}

static bool
ends_in_branch (const struct tally *tally)
{
  return !tally->record.is_exception && insn_is_branch (&tally->run.last);
}

/* Add STREAM's tallies to the profile, and set them to 0.  */
static void
post_tallies (struct mtb_stream *stream)
{
  for (size_t i = 0; i < stream->tallies.n; i++)
    {
      struct tally *tally = &stream->tallies.items[i];
      for (size_t j = 0; tally->count && j < tally->run.n_blocks; j++)
        {
          const struct mtb_block *block
              = &stream->blocks.items[tally->run.first_block + j];
          profile_add_range (
              profile_image (stream->profile, block->image),
              (struct profile_range){ block->start - block->bias,
                                      block->end - block->bias, tally->count,
                                      ISA_T32 },
              block->scanned.n_insns);
          if (block->scanned.end != BLOCK_OPEN)
            stream->profile->stats[STAT_ATOMS] += tally->count;
        }
      if (tally->count && ends_in_branch (tally)
          && tally->record.destination < FIRST_MAGIC_ADDRESS)
        add_branch (stream, tally, tally->record.destination, tally->count);
      tally->count = 0;
    }
  if (stream->paths)
    path_counter_commit (stream->paths);
}

/* Tell STREAM's path counter of the run of TALLY.  */
static void
follow_paths (struct mtb_stream *stream, const struct tally *tally)
{
  const struct record *record = &tally->record;
  for (size_t i = 0; i < tally->run.n_blocks; i++)
    {
      size_t number = tally->run.first_block + i;
      const struct mtb_block *block = &stream->blocks.items[number];
      bool is_taken = i + 1 == tally->run.n_blocks && ends_in_branch (tally);
      struct path_step step
          = { .space = stream->space,
              .image = block->image,
              .start = block->start,
              .end = block->end,
              .last_link_addr = mtb_block_last_addr (block),
              .block_number = number,
              .last = &block->scanned.last,
              .may_fall_through = block->scanned.may_fall_through,
              .last_executed = is_taken,
              .last_is_eret
              = is_taken && record->destination >= FIRST_EXC_RETURN };
      path_counter_step (stream->paths, &step);
    }
  /* An MTB does not say which exception it was, so any may switch tasks.  */
  if (record->is_exception)
    path_counter_exception (stream->paths, stream->space,
                            &(uint64_t){ record->source }, true);
}

/* Tell STREAM's path counter, if it has one, that some code is not known.  */
static void
break_paths (struct mtb_stream *stream)
{
  if (stream->paths)
    path_counter_gap (stream->paths, false);
}

/* The exception return that waits for its target, if any, went to TARGET.  */
static void
end_return (struct mtb_stream *stream, uint32_t target)
{
  if (stream->returning != NO_INDEX)
    add_branch (stream, &stream->tallies.items[stream->returning], target, 1);
  stream->returning = NO_INDEX;
}

static void
retract (struct mtb_stream *stream, enum contradiction cause,
         const struct image *image)
{
  struct stream_profile *summary = &stream->summary;
  break_paths (stream);
  if (!summary->retraction_cause)
    {
      summary->retraction_cause = contradiction_message (cause);
      summary->retraction_offset = summary->stats[STAT_BYTES_FAST];
      summary->retraction_image = image;
    }
  /* There is no way to count such a run, but the user may accept the rest.  */
  if (stream->no_retract)
    {
      summary->stats[STAT_BYTES_SKIPPED] += MTB_RECORD_SIZE;
      return;
    }
  summary->stats[STAT_SEGMENTS_RETRACTED]++;
  summary->stats[STAT_BYTES_RETRACTED] += MTB_RECORD_SIZE;
  if (image)
    {
      struct image_profile *part = profile_image (stream->profile, image);
      part->retracted_segments++;
      part->retracted_atoms++;
    }
}

static void
note_unmapped (struct mtb_stream *stream)
{
  struct profile *profile = stream->profile;
  break_paths (stream);
  ++*pair_map_at (&profile->unmapped, stream->start, 0);
  profile->stats[STAT_UNMAPPED]++;
  profile->stats[STAT_UNMAPPED_ATOMS]++;
  profile->stats[STAT_ATOMS]++;
}

/* Return the index of the tally for the run that RECORD ends.  If there is no
   such run in the code, account for that and return NO_INDEX.  */
static size_t
find_tally (struct mtb_stream *stream, struct record record)
{
  uint64_t key = (uint64_t)record.destination << 32 | record.source
                 | record.is_exception;
  size_t index = index_map_get_pair (&stream->tally_index, stream->start, key);
  if (index != NO_INDEX)
    return index;

  struct mtb_run run
      = mtb_run_scan (stream->space, stream->start, record.source,
                      record.is_exception, &stream->blocks);
  if (run.image && !run.contradiction && !record.is_exception
      && !mtb_run_may_lead_to (&run.last, record.source, record.destination))
    {
      stream->blocks.n = run.first_block;
      run.contradiction = insn_is_branch (&run.last)
                              ? CONTRADICTION_WRONG_ADDRESS
                              : CONTRADICTION_WRONG_SOURCE_ADDRESS;
    }
  if (!run.image)
    note_unmapped (stream);
  else if (run.contradiction)
    retract (stream, run.contradiction, run.image);
  else
    {
      index = stream->tallies.n;
      index_map_set_pair (&stream->tally_index, stream->start, key, index);
      VEC_PUSH (&stream->tallies, (struct tally){ run, record, 0 });
    }
  return index;
}

/* Count what ran from STREAM's start up to RECORD.  */
static void
take_run (struct mtb_stream *stream, struct record record)
{
  stream->summary.stats[STAT_SEGMENTS]++;
  if (stream->start < FIRST_MAGIC_ADDRESS)
    {
      size_t index = find_tally (stream, record);
      if (index == NO_INDEX)
        return;
      struct tally *tally = &stream->tallies.items[index];
      tally->count++;
      if (stream->paths)
        follow_paths (stream, tally);
      if (record.destination >= FIRST_MAGIC_ADDRESS && ends_in_branch (tally))
        stream->returning = index;
      return;
    }

  /* An exception return has a second record, from EXC_RETURN.  In a tail chain
     that leads to the next handler, which is no branch.  */
  bool is_return = record.source >= FIRST_MAGIC_ADDRESS;
  if (!is_return)
    retract (stream, CONTRADICTION_ADDRESS_DUE, NULL);
  end_return (stream,
              is_return
                      && u64_map_get (&stream->interrupted, record.destination)
                  ? record.destination
                  : FIRST_MAGIC_ADDRESS);
}

/* The next record does not follow on from the latest.  */
static void
break_chain (struct mtb_stream *stream)
{
  end_return (stream, FIRST_MAGIC_ADDRESS);
  break_paths (stream);
  stream->has_start = false;
}

static void
take_record (struct mtb_stream *stream, const uint8_t *bytes)
{
  uint32_t first = load_le32 (bytes), second = load_le32 (bytes + 4);
  struct record record = { .source = first & ~UINT32_C (1),
                           .destination = second & ~UINT32_C (1),
                           .is_exception = first & 1,
                           .is_first = second & 1 };
  /* The part of a buffer that was never written may be cleared or erased.  */
  if (first == second && (first == 0 || first == UINT32_MAX))
    {
      break_chain (stream);
      return;
    }
  if (record.is_first)
    {
      stream->n_restarts += stream->has_start;
      break_chain (stream);
    }
  if (stream->has_start)
    take_run (stream, record);
  if (record.is_exception && record.source < FIRST_MAGIC_ADDRESS
      && address_space_find (stream->space, record.source))
    *u64_map_at (&stream->interrupted, record.source) = 1;
  stream->start = record.destination;
  stream->has_start = true;
  stream->summary.stats[STAT_BYTES_FAST] += MTB_RECORD_SIZE;
}

static void
end_fragment (struct mtb_stream *stream)
{
  break_chain (stream);
  post_tallies (stream);
  stream->summary.stats[STAT_BYTES_FAST] += stream->partial_size;
  stream->summary.stats[STAT_BYTES_SKIPPED] += stream->partial_size;
  stream->partial_size = stream->tallies.n = stream->blocks.n = 0;
  index_map_fini (&stream->tally_index);
  path_counter_free (stream->paths);
  stream->paths = NULL;
}

static bool
stream_begin (struct trace_stream *base, const struct memory_view *view,
              struct diag *diag)
{
  struct mtb_stream *stream = (struct mtb_stream *)base;
  uint64_t valid_until;
  (void)diag;
  end_fragment (stream);
  if (stream->watch)
    stream->paths = path_counter_new (stream->watch, stream->profile);
  stream->space = memory_view_select (view, &(struct trace_context){ 0 }, 0,
                                      &valid_until);
  return true;
}

static bool
stream_write (struct trace_stream *base, const uint8_t *bytes, size_t size,
              struct diag *diag)
{
  struct mtb_stream *stream = (struct mtb_stream *)base;
  (void)diag;
  for (size_t used; size; bytes += used, size -= used)
    {
      used = MIN (size, MTB_RECORD_SIZE - stream->partial_size);
      if (used == MTB_RECORD_SIZE)
        {
          take_record (stream, bytes);
          continue;
        }
      memcpy (stream->partial + stream->partial_size, bytes, used);
      stream->partial_size = (stream->partial_size + used) % MTB_RECORD_SIZE;
      if (stream->partial_size == 0)
        take_record (stream, stream->partial);
    }
  return true;
}

static struct trace_stream *
engine_open (struct trace_sink *sink, const struct stream_info *info,
             struct diag *diag)
{
  struct mtb_engine *engine = (struct mtb_engine *)sink;
  struct mtb_stream *stream = xmalloc (sizeof *stream);
  (void)diag;
  *stream = (struct mtb_stream){ .base = { stream_begin, stream_write },
                                 .profile = engine->profile,
                                 .summary = { .input = xstrdup (info->input),
                                              .name = xstrdup (info->name),
                                              .trace_id = info->trace_id,
                                              .protocol = trace_protocol_name (
                                                  PROTOCOL_MTB) },
                                 .no_retract = info->no_retract,
                                 .watch = engine->watch,
                                 .returning = NO_INDEX };
  VEC_PUSH (&engine->streams, stream);
  return &stream->base;
}

static bool
engine_flush (struct trace_sink *sink, struct diag *diag)
{
  struct mtb_engine *engine = (struct mtb_engine *)sink;
  (void)diag;
  for (size_t i = 0; i < engine->streams.n; i++)
    post_tallies (engine->streams.items[i]);
  return true;
}

static void
stream_free (struct mtb_stream *stream)
{
  free (stream->summary.input);
  free (stream->summary.name);
  VEC_FINI (&stream->tallies);
  VEC_FINI (&stream->blocks);
  index_map_fini (&stream->tally_index);
  u64_map_fini (&stream->interrupted);
  path_counter_free (stream->paths);
  free (stream);
}

static bool
engine_finish (struct trace_sink *sink, struct diag *diag)
{
  struct mtb_engine *engine = (struct mtb_engine *)sink;
  for (size_t i = 0; i < engine->streams.n; i++)
    {
      struct mtb_stream *stream = engine->streams.items[i];
      if (stream->partial_size)
        diag_warn (diag, "the MTB's last record is cut after %s",
                   counted (stream->partial_size, "byte").text);
      if (stream->n_restarts)
        diag_note (diag,
                   "the MTB was stopped and started again %s; what ran in "
                   "between is not counted",
                   counted (stream->n_restarts, "time").text);
      end_fragment (stream);
      profile_add_stream (engine->profile, &stream->summary);
      stream_free (stream);
    }
  engine->streams.n = 0;
  return true;
}

static void
engine_destroy (struct trace_sink *sink)
{
  struct mtb_engine *engine = (struct mtb_engine *)sink;
  for (size_t i = 0; i < engine->streams.n; i++)
    stream_free (engine->streams.items[i]);
  VEC_FINI (&engine->streams);
  free (engine);
}

struct trace_sink *
mtb_engine_new (struct profile *profile)
{
  struct mtb_engine *engine = xcalloc (1, sizeof *engine);
  engine->sink = (struct trace_sink){ .open = engine_open,
                                      .flush = engine_flush,
                                      .finish = engine_finish,
                                      .destroy = engine_destroy };
  engine->profile = profile;
  return &engine->sink;
}

void
mtb_engine_watch (struct trace_sink *engine, struct path_watch *watch)
{
  ((struct mtb_engine *)engine)->watch = watch;
}
