/* A job: a hundred kilobytes or so of one stream, for one thread.  */

#include "config.h"

#include "etm2gcda/decode/fast/job.h"

#include <string.h>

/* One call of job_run.  */
struct run
{
  struct job *job;
  struct walk_setting setting; /* For the current part.  */
  int delta;
  struct job_trial *trial; /* This is NULL unless it is a trial.  */
};

/* Take back the counts of SEGMENT, which SETTING has walked from START.
   Return the result of that walk, with its exact stop.  */
static struct walk_result
undo (struct walk_setting setting, struct walk_state start,
      struct segment segment, int delta)
{
  setting.batch = NULL;
  return walk_segment (&setting, &start, segment, -delta);
}

/* The walk of SEGMENT from START has been undone, since it came to RESULT.  If
   only a few images are to blame, count the segment for the others, and move
   *START to its end.  Return the result of the last walk.  */
static struct walk_result
count_other_images (struct run *run, struct walk_state *start,
                    struct segment segment, struct walk_result result)
{
  struct walk_setting setting = run->setting;
  struct walk_state *state = &run->job->after.state;
  for (size_t n = 0; result.image && n < MAX_BLAMED; n++)
    {
      blamed_add (&setting.blamed, result.image);
      blamed_add (&run->job->blamed, result.image);
      *u64_map_at (&setting.tables->retractions, pointer_key (result.image))
          += (uint64_t)(int64_t)run->delta;
      struct walk_state again = *start;
      result = walk_segment (&setting, &again, segment, run->delta);
      state->relied |= again.relied;
      state->relied_until = MIN (state->relied_until, again.relied_until);
      if (result.contradiction)
        result = undo (setting, *start, segment, run->delta);
      else
        *start = again;
    }
  return result;
}

/* Make *STATE what a retracted segment leaves.  KEPT is the state before it,
   or after it if only some images were to blame.  */
static void
distrust (struct walk_state *state, struct walk_state kept,
          const struct memory_view *view)
{
  kept.relied = state->relied;
  kept.relied_until = state->relied_until;
  kept.phase = WALK_STOPPED;
  kept.stack = (struct return_stack){ 0 };
  kept.stated |= INHERIT_STACK;
  /* If there are processes to tell apart, a switch between them may have been
     lost.  */
  if (view->select)
    {
      kept.has_context = false;
      kept.stated |= INHERIT_MODE;
    }
  *state = kept;
}

/* Retract SEGMENT, which was walked from START to the contradiction in RESULT.
   Return where the next segment starts, as a result.  */
static struct walk_result
retract (struct run *run, struct walk_state start, struct segment segment,
         struct walk_result result)
{
  struct job *job = run->job;
  struct stream_profile *report = &job->report;
  if (run->delta)
    result = undo (run->setting, start, segment, run->delta);
  if (report->stats[STAT_SEGMENTS_RETRACTED]++ == 0)
    {
      report->retraction_cause = contradiction_message (result.contradiction);
      report->retraction_image = result.image;
      report->retraction_offset
          = job->stream_offset + (result.stop - job->bytes);
    }
  if (run->delta)
    result = count_other_images (run, &start, segment, result);
  distrust (&job->after.state, start, run->setting.view);

  /* Packets that only contradict the code still show where an I-sync is.  */
  if (contradiction_blames_image (result.contradiction)
      && run->setting.dialect.atom_format != ATOMS_ETMV4
      && result.stop < segment.end)
    result.next_phase = WALK_SEEK;
  if (!result.next_phase)
    result.stop = segment.end;
  return result;
}

static void
add_score (struct config_score *sum, const struct config_score *score)
{
  sum->atoms_followed += score->atoms_followed;
  sum->atoms_unmapped += score->atoms_unmapped;
  sum->returns_implied += score->returns_implied;
  sum->returns_stated += score->returns_stated;
}

/* Return whether a walk that starts in PHASE begins a segment of DIALECT.  */
static bool
begins_segment (enum walk_phase phase, const struct dialect *dialect)
{
  return dialect->atom_format == ATOMS_ETMV4
             ? phase == WALK_SEEK
             : phase == WALK_AT_ISYNC || phase == WALK_AT_WRAP;
}

/* Add to RUN's trial that the walk of SEGMENT came to RESULT.  */
static void
note_trial (struct run *run, struct segment segment,
            const struct walk_result *result)
{
  struct job_trial *trial = run->trial;
  /* A segment that is contradicted by its very last packet is the worse.  */
  trial->bytes_followed
      += result->stop - segment.start + !result->contradiction;
  trial->has_failed |= result->image != NULL;
  if (trial->has_failed)
    run->setting.trail = NULL;
}

/* Return whether RUN takes the stretch at START.  */
static bool
takes_stretch (struct run *run, const uint8_t *start)
{
  struct job_trial *trial = run->trial;
  size_t offset = start - run->job->bytes;
  if (!trial)
    return true;
  if (!trial->has_failed)
    {
      trial->first_failure = offset;
      trial->trail.n = 0;
      run->setting.trail = &trial->trail;
    }
  return offset >= trial->start && offset < trial->end;
}

/* Walk SEGMENT, which N_BEFORE more bytes belong to.  */
static struct walk_result
run_segment (struct run *run, struct segment segment, size_t n_before)
{
  struct job *job = run->job;
  const struct walk_state start = job->after.state;
  uint64_t *stats = job->report.stats;
  struct walk_result result
      = walk_segment (&run->setting, &job->after.state, segment, run->delta);
  stats[STAT_OVERFLOWS] += result.overflowed;
  if (run->trial)
    note_trial (run, segment, &result);
  if (result.contradiction && !run->setting.dialect.no_retract)
    {
      result = retract (run, start, segment, result);
      const uint8_t *end = MAX (segment.start, MIN (result.stop, segment.end));
      stats[STAT_BYTES_RETRACTED]
          += n_before + (end - segment.start) + result.n_claimed;
      stats[STAT_BYTES_SKIPPED] -= result.n_claimed;
      return result;
    }
  add_score (&job->score, &result.score);
  stats[STAT_BYTES_SKIPPED] += result.n_skipped - result.n_claimed;
  if (result.stop < segment.end && !result.next_phase)
    stats[STAT_BYTES_SKIPPED] += segment.end - result.stop;
  return result;
}

/* Walk the segments that start in STRETCH, which holds no sync sequence and
   follows N_BEFORE bytes of one, or of a packet.  Return the first byte that
   was not followed.  */
static const uint8_t *
run_stretch (struct run *run, struct segment stretch, size_t n_before)
{
  for (;;)
    {
      struct walk_result result = run_segment (run, stretch, n_before);
      if (!result.next_phase)
        return result.stop;
      run->job->after.state.phase = result.next_phase;
      run->job->report.stats[STAT_SEGMENTS]
          += begins_segment (result.next_phase, &run->setting.dialect);
      if (result.stop > stretch.start)
        n_before = 0;
      stretch.start = result.stop;
    }
}

/* Walk the segments that start in [START, END).  The last may read on to
   DATA_END.  */
static void
run_part (struct run *run, const uint8_t *start, const uint8_t *end,
          const uint8_t *data_end)
{
  const struct dialect *dialect = &run->setting.dialect;
  struct job_handover *hand = &run->job->after;
  const uint8_t *sync = walk_find_sync (dialect, start, data_end);
  while (start < end)
    {
      size_t skip = hand->overshoot;
      if (start == sync)
        {
          hand->state.phase = WALK_SEEK;
          hand->state.in_exception = false;
          run->job->report.stats[STAT_SEGMENTS]
              += begins_segment (WALK_SEEK, dialect);
          skip = walk_sync_size (dialect);
          sync = walk_find_sync (dialect, start + skip, data_end);
        }
      skip = MIN (skip, (size_t)(data_end - start));
      struct segment stretch = { start + skip, MIN (sync, end), data_end,
                                 sync <= end && sync < data_end };
      const uint8_t *stop = takes_stretch (run, start)
                                ? run_stretch (run, stretch, skip)
                                : start;
      hand->overshoot = !stretch.at_sync && stop > end ? stop - end : 0;
      start = stretch.end;
    }
}

static void
run_job (struct job *job, struct job_tools *tools, int delta,
         struct job_trial *trial)
{
  job->report = (struct stream_profile){ 0 };
  job->report.stats[STAT_BYTES_FAST] = job->own_size;
  job->score = (struct config_score){ 0 };
  job->blamed = (struct blamed){ 0 };
  job->after = job->before;
  job->after.state.stated = job->after.state.relied = 0;
  job->after.state.relied_until = UINT64_MAX;
  tables_expect (&tools->tables, job->size, job->dialect.return_stack);

  for (size_t i = 0; i < job->parts.n; i++)
    {
      const struct job_part *part = &job->parts.items[i];
      struct run run = { job,
                         { .dialect = job->dialect,
                           .view = part->view,
                           .tables = &tools->tables,
                           .batch = delta ? tools->batch : NULL,
                           .patching = job->patching },
                         delta,
                         trial };
      bool is_last = i + 1 == job->parts.n;
      if (part->starts_fragment)
        job->after = (struct job_handover){
          .state = { .stated = ~0U,
                     .relied = job->after.state.relied,
                     .relied_until = job->after.state.relied_until }
        };
      run_part (&run, job->bytes + part->start,
                job->bytes + (is_last ? job->own_size : part[1].start),
                job->bytes + (is_last ? job->size : part[1].start));
    }
  job->score.bytes_retracted = job->report.stats[STAT_BYTES_RETRACTED];
}

void
job_run (struct job *job, struct job_tools *tools, int delta)
{
  run_job (job, tools, delta, NULL);
}

void
job_try (struct job *job, struct job_tools *tools, struct job_trial *trial)
{
  run_job (job, tools, 0, trial);
}

void
job_run_again (struct job *job, struct job_tools *tools,
               const struct dialect *dialect, const struct patching *patching,
               const struct job_handover *before)
{
  job_run (job, tools, -1);
  job->before = *before;
  job->dialect = *dialect;
  job->patching = patching;
  job_run (job, tools, 1);
}

/* Return the parts of the state on which GUESS and TRUTH differ.  Timestamps
   agree if both choose the same spaces, which they do below SAME_UNTIL.  */
static unsigned
differences (const struct walk_state *guess, const struct walk_state *truth,
             uint64_t same_until)
{
  const struct trace_context *a = &guess->context, *b = &truth->context;
  unsigned mask = 0;
  if (guess->has_context != truth->has_context
      || guess->is_64_bit != truth->is_64_bit
      || a->exception_level != b->exception_level
      || a->non_secure != b->non_secure)
    mask |= INHERIT_MODE;
  if (a->has_context_id != b->has_context_id || a->context_id != b->context_id)
    mask |= INHERIT_CONTEXT_ID;
  if (a->has_vmid != b->has_vmid || a->vmid != b->vmid)
    mask |= INHERIT_VMID;
  if (truth->timestamp < guess->timestamp || truth->timestamp >= same_until)
    mask |= INHERIT_TIMESTAMP;
  /* The guess is always an empty stack.  */
  if (truth->stack.depth || truth->stack.is_partial)
    mask |= INHERIT_STACK;
  return mask;
}

/* Give STATE what its trace did not state, from the state BEFORE it.  */
static void
inherit (struct walk_state *state, const struct walk_state *before)
{
  if (!(state->stated & INHERIT_MODE))
    {
      state->has_context = before->has_context;
      state->is_64_bit = before->is_64_bit;
      state->context.exception_level = before->context.exception_level;
      state->context.non_secure = before->context.non_secure;
    }
  if (!(state->stated & INHERIT_CONTEXT_ID))
    {
      state->context.has_context_id = before->context.has_context_id;
      state->context.context_id = before->context.context_id;
    }
  if (!(state->stated & INHERIT_VMID))
    {
      state->context.has_vmid = before->context.has_vmid;
      state->context.vmid = before->context.vmid;
    }
  if (!(state->stated & INHERIT_TIMESTAMP))
    state->timestamp = before->timestamp;
}

void
job_confirm (struct job *job, struct job_tools *tools,
             const struct dialect *dialect, const struct patching *patching,
             struct job_handover *truth)
{
  struct walk_state *after = &job->after.state;
  /* A stack that was never emptied still has what it inherited beneath.  */
  unsigned relied = after->relied | (INHERIT_STACK & ~after->stated);
  if (memcmp (&job->dialect, dialect, sizeof *dialect) != 0
      || job->patching != patching
      || (job->is_guessed
          && relied
                 & differences (&job->before.state, &truth->state,
                                after->relied_until)))
    job_run_again (job, tools, dialect, patching, truth);
  inherit (after, &truth->state);
  *truth = job->after;
}
