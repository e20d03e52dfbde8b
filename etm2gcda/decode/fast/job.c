/* A job: a few hundred kilobytes of one stream, for one thread.  */

#include "config.h"

#include "etm2gcda/decode/fast/job.h"

#include <string.h>

/* Take back the counts of SEGMENT, which was walked from START to RESULT.  */
static void
retract (struct job *job, const struct walk_setting *setting,
         struct walk_state start, struct segment segment,
         struct walk_result result, int delta)
{
  struct walk_state *state = &job->after.state, again = start;
  walk_segment (setting, &again, segment, -delta);

  /* Whatever context the segment gave may be noise.  If there are processes
     to tell apart, a switch between them may have been lost as well.  */
  start.relied = state->relied;
  start.relied_until = state->relied_until;
  start.phase = WALK_STOPPED;
  start.stack = (struct return_stack){ 0 };
  start.stated |= INHERIT_STACK;
  if (setting->view->select)
    {
      start.has_context = false;
      start.stated |= INHERIT_MODE;
    }
  *state = start;

  struct stream_profile *report = &job->report;
  report->stats[STAT_BYTES_RETRACTED] += segment.end - segment.start;
  if (report->stats[STAT_SEGMENTS_RETRACTED]++ == 0)
    {
      report->retraction_cause = result.contradiction;
      report->retraction_offset
          = job->stream_offset + (result.stop - job->bytes);
    }
}

/* Walk SEGMENT but for its first SKIP bytes, and return the first byte that
   was not followed.  */
static const uint8_t *
run_segment (struct job *job, const struct walk_setting *setting,
             struct segment segment, size_t skip, int delta)
{
  struct walk_state *state = &job->after.state, start = *state;
  uint64_t *stats = job->report.stats;
  struct segment rest = segment;
  rest.start += skip;

  struct walk_result result = walk_segment (setting, state, rest, delta);
  if (result.contradiction && !setting->dialect.no_retract)
    {
      retract (job, setting, start, rest, result, delta);
      stats[STAT_BYTES_RETRACTED] += skip;
      return segment.end;
    }
  job->stack_evidence += result.stack_evidence;
  stats[STAT_OVERFLOWS] += result.overflowed;
  stats[STAT_BYTES_SKIPPED] += result.n_blind;
  if (result.stop < segment.end)
    stats[STAT_BYTES_SKIPPED] += segment.end - result.stop;
  return result.stop;
}

/* Walk the segments that start in [START, END).  The last may read on to
   DATA_END.  */
static void
run_part (struct job *job, const struct walk_setting *setting,
          const uint8_t *start, const uint8_t *end, const uint8_t *data_end,
          int delta)
{
  struct job_handover *hand = &job->after;
  const uint8_t *sync = packet_find_sync (start, data_end);
  while (start < end)
    {
      size_t skip = hand->overshoot;
      if (start == sync)
        {
          hand->state.phase = WALK_SEEK_INFO;
          hand->state.in_exception = false;
          job->report.stats[STAT_SEGMENTS]++;
          skip = SYNC_SIZE;
          sync = packet_find_sync (start + SYNC_SIZE, data_end);
        }
      struct segment segment = { start, MIN (sync, end), data_end,
                                 sync <= end && sync < data_end };
      skip = MIN (skip, (size_t)(data_end - start));
      const uint8_t *stop = run_segment (job, setting, segment, skip, delta);
      hand->overshoot = !segment.at_sync && stop > end ? stop - end : 0;
      start = segment.end;
    }
}

void
job_run (struct job *job, struct tables *tables, int delta)
{
  job->report = (struct stream_profile){ 0 };
  job->report.stats[STAT_BYTES_FAST] = job->own_size;
  job->stack_evidence = 0;
  job->after = job->before;
  job->after.state.stated = job->after.state.relied = 0;
  job->after.state.relied_until = UINT64_MAX;
  tables_expect (tables, job->size);

  for (size_t i = 0; i < job->parts.n; i++)
    {
      const struct job_part *part = &job->parts.items[i];
      struct walk_setting setting = { job->dialect, part->view, tables };
      bool is_last = i + 1 == job->parts.n;
      if (part->starts_fragment)
        job->after = (struct job_handover){
          .state = { .stated = ~0U,
                     .relied = job->after.state.relied,
                     .relied_until = job->after.state.relied_until }
        };
      run_part (job, &setting, job->bytes + part->start,
                job->bytes + (is_last ? job->own_size : part[1].start),
                job->bytes + (is_last ? job->size : part[1].start), delta);
    }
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
job_confirm (struct job *job, struct tables *tables,
             const struct dialect *dialect, struct job_handover *truth)
{
  struct walk_state *after = &job->after.state;
  /* A stack that was never emptied still has what it inherited beneath.  */
  unsigned relied = after->relied | (INHERIT_STACK & ~after->stated);
  if (memcmp (&job->dialect, dialect, sizeof *dialect) != 0
      || (job->is_guessed
          && relied
                 & differences (&job->before.state, &truth->state,
                                after->relied_until)))
    {
      job_run (job, tables, -1);
      job->before = *truth;
      job->dialect = *dialect;
      job_run (job, tables, 1);
    }
  inherit (after, &truth->state);
  *truth = job->after;
}
