/* Find from the trace how a unit was set up.  */

#include "config.h"

#include "etm2gcda/decode/fast/calibrate.h"

#include <string.h>

enum
{
  /* The first trials take this much trace after the first sync sequence: four
     segments of the usual size.  A trial takes packets one at a time, so a
     larger sample would cost a short capture more than its decoding.  */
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

void
calibrate_first (struct job *job, struct job_tools *tools,
                 struct trace_unit *unit)
{
  struct trial trial = { *job, tools };
  const uint8_t *sync
      = walk_find_sync (&job->dialect, job->bytes, job->bytes + job->own_size);
  size_t size = (sync - job->bytes) + SAMPLE_SIZE;
  if (size < job->own_size)
    {
      trial.job.size = trial.job.own_size = size;
      while (job->parts.items[trial.job.parts.n - 1].start >= size)
        trial.job.parts.n--;
    }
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
