/* Find from the trace how a unit was set up.  */

#include "config.h"

#include "etm2gcda/decode/fast/calibrate.h"

#include <string.h>

/* A trial takes packets one at a time, so a large sample would cost a short
   capture more than its decoding.  These sizes count from the first sync.  */
enum
{
  /* If this much fits the registers, nothing else is tried for now.  */
  GLANCE_SIZE = 1 << 10,
  /* Otherwise they are tried on four segments of the usual size.  */
  SAMPLE_SIZE = 16 << 10
};

struct trial
{
  struct job job;
  struct job_tools *tools;
};

static bool
try_unit (void *data, const struct trace_unit *unit,
          struct config_score *score)
{
  struct trial *trial = data;
  trial->job.dialect = dialect_of_unit (unit, false);
  job_run (&trial->job, trial->tools, 0);
  *score = trial->job.score;
  return true;
}

/* Correct the settings of *UNIT in SCOPE by TRIAL, and return its dialect.  */
static struct dialect
search (struct trial *trial, struct trace_unit *unit, enum infer_scope scope)
{
  bool no_retract = trial->job.dialect.no_retract;
  if (!no_retract && infer_config_is_open (unit, scope))
    infer_config (unit, scope, try_unit, trial);
  return dialect_of_unit (unit, no_retract);
}

/* Return a trial of JOB up to SIZE bytes after its first sync sequence.  */
static struct trial
sample (const struct job *job, struct job_tools *tools, size_t size)
{
  struct trial trial = { *job, tools };
  size
      += walk_find_sync (&job->dialect, job->bytes, job->bytes + job->own_size)
         - job->bytes;
  if (size < job->own_size)
    {
      trial.job.size = trial.job.own_size = size;
      while (job->parts.items[trial.job.parts.n - 1].start >= size)
        trial.job.parts.n--;
    }
  return trial;
}

void
calibrate_first (struct job *job, struct job_tools *tools,
                 struct trace_unit *unit)
{
  if (!infer_config_is_open (unit, INFER_ALL))
    return;
  struct trial trial = sample (job, tools, GLANCE_SIZE);
  job_run (&trial.job, tools, 0);
  if (config_score_is_flawless (&trial.job.score))
    return;
  trial = sample (job, tools, SAMPLE_SIZE);
  job->dialect = search (&trial, unit, INFER_ALL);
}

bool
calibrate_again (struct job *job, struct job_tools *tools,
                 struct trace_unit *unit, const struct job_handover *before,
                 enum infer_scope scope)
{
  struct trial trial = { *job, tools };
  trial.job.before = *before;
  struct dialect best = search (&trial, unit, scope);
  if (memcmp (&best, &job->dialect, sizeof best) == 0)
    return false;
  job_run_again (job, tools, &best, job->patching, before);
  return true;
}
