/* The processes and threads of a recording, through time.

   Each CPU writes its records to a buffer of its own, so a file does not have
   them in order of time.  They wait in a queue until they are settled.  What
   is settled never changes.  */

#ifndef ETM2GCDA_CAPTURE_PERF_TASKS_H
#define ETM2GCDA_CAPTURE_PERF_TASKS_H

#include <pthread.h>

#include "etm2gcda/capture/capture.h"
#include "etm2gcda/capture/perf/kernel.h"
#include "etm2gcda/capture/perf/layouts.h"
#include "etm2gcda/capture/perf/timeline.h"

/* A stretch of a process's life in which no address changes its meaning.  Its
   layout has all that is mapped by its end.  */
struct epoch
{
  struct layout *layout;
  bool owns_layout;    /* No other epoch has it, so it may grow.  */
  bool is_wanted;      /* By --process.  */
  bool is_birth;       /* The epochs before it are another process's.  */
  struct moment death; /* Of the process; MOMENT_LAST if it lives on.  */
  const char *name;    /* Or NULL.  */
  unsigned settlement; /* The one that began it, after which it is fixed.  */
};

struct perf_tasks
{
  const struct capture_options *options;
  struct perf_files files;
  struct perf_kernel kernel;
  VEC (struct task_change) queue;
  struct pair_map queued_threads; /* Thread and process -> 1.  */
  bool has_maps, has_execs;
  size_t n_late_kernel_maps;
  struct timelines starts;   /* Lane -> when its trace unit was started.  */
  struct string_table names; /* Of the processes.  */
  VEC (bool) matched;        /* For each --process: one of them is that.  */

  /* Decoders' threads hold this to use what follows.  */
  pthread_mutex_t lock;
  unsigned n_settlements;
  struct moment horizon; /* Up to which all is settled.  */
  struct layouts layouts;
  VEC (struct epoch) epochs;
  struct timelines processes; /* Process -> index in EPOCHS.  */
  struct timelines threads;   /* Thread -> process.  */
  struct timelines runs;      /* Lane -> thread, or PERF_NONE.  */

  /* The process, wherever PROCESSES or THREADS has a mark.  */
  struct timeline changes;
};

/* Return the lane of a record or of trace: its CPU, or else its thread.  */
static inline int64_t
perf_lane (int32_t cpu, int32_t tid)
{
  return cpu != PERF_NONE ? cpu : INT64_MIN + (uint32_t)tid;
}

void perf_tasks_init (struct perf_tasks *tasks, const struct capture *capture,
                      const struct perf_header *header);
void perf_tasks_fini (struct perf_tasks *tasks);

/* Queue what RECORD, which arose at ORIGIN, says about tasks, if anything.  */
bool perf_tasks_read (struct perf_tasks *tasks, struct perf_record *record,
                      const struct perf_origin *origin, struct diag *diag);

/* Settle the queue up to HORIZON.  A record that turns up later with an
   earlier time counts as coming just after it.  */
bool perf_tasks_settle (struct perf_tasks *tasks, struct moment horizon,
                        struct diag *diag);

/* Report on the recording's tasks, once its trace is decoded.  Fail if no
   process is one that the user asked for.  */
bool perf_tasks_report (const struct perf_tasks *tasks, struct diag *diag);

#endif
