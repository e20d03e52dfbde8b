/* The processes and threads of a recording, through time.

   Each CPU writes its records to a buffer of its own, so a file does not have
   them in order of time.  They wait in a queue until a flush applies those up
   to some time, which is called the horizon.  What is known of the times up to
   the horizon never changes.  */

#ifndef ETM2GCDA_CAPTURE_PERF_TASKS_H
#define ETM2GCDA_CAPTURE_PERF_TASKS_H

#include <pthread.h>

#include "etm2gcda/capture/reader.h"
#include "etm2gcda/capture/perf/kernel.h"
#include "etm2gcda/capture/perf/layouts.h"
#include "etm2gcda/capture/perf/timeline.h"

/* A stretch of a process's life in which no address changes its meaning.  Its
   layout has all that is mapped by its end.  */
struct epoch
{
  struct layout *layout;
  bool owns_layout;       /* No other epoch has LAYOUT, so it may grow.  */
  bool is_wanted;         /* --process selects it, or was not given.  */
  bool is_birth;          /* Earlier epochs were of another process.  */
  struct perf_time death; /* When the process exited, or PERF_TIME_LAST.  */
  const char *name;       /* The command's name, or NULL.  */
  /* The flush that made this epoch.  Later flushes may not change it.  */
  unsigned flush_number;
};

struct perf_tasks
{
  const struct capture_options *options;
  struct perf_files files;
  struct perf_kernel kernel;
  VEC (struct task_change) queue;
  /* The pairs of thread and process that the queue has been told of.  */
  struct pair_map queued_threads;
  /* Whether there has been a mapping of a process, and an exec.  */
  bool has_maps, has_execs;
  /* How many mappings of the kernel came after it was built, and were
     ignored.  */
  size_t n_late_kernel_maps;
  /* For each CPU or thread, the times at which its trace unit was started.  */
  struct timelines starts;
  struct string_table names; /* The command names of the processes.  */
  VEC (bool) matched;        /* For each --process, whether it found one.  */

  /* A decoder's thread holds this lock while it uses the fields below.  */
  pthread_mutex_t lock;
  unsigned n_flushes;
  struct perf_time horizon; /* The queue has been flushed up to this time.  */
  struct layouts layouts;
  VEC (struct layout *) unsealed; /* The layouts that this flush made.  */
  VEC (struct epoch) epochs;
  struct timelines processes; /* For each process, an index in EPOCHS.  */
  struct timelines threads;   /* For each thread, its process.  */
  /* For each CPU or thread, the thread that runs, or PERF_NONE.  */
  struct timelines scheduled;

  /* This has an entry for each change to PROCESSES or THREADS, whose value is
     the ID of the process.  */
  struct timeline changes;
};

/* Return one number for the CPU of a record or of trace, or for its thread TID
   if the CPU is not known.  */
static inline int64_t
perf_cpu_or_thread (int32_t cpu, int32_t tid)
{
  return cpu != PERF_NONE ? cpu : INT64_MIN + (uint32_t)tid;
}

void perf_tasks_init (struct perf_tasks *tasks, const struct capture *capture,
                      const struct perf_header *header);
void perf_tasks_fini (struct perf_tasks *tasks);

/* Queue what RECORD, which arose at ORIGIN, says about tasks, if anything.  */
bool perf_tasks_read (struct perf_tasks *tasks, struct perf_record *record,
                      const struct perf_origin *origin, struct diag *diag);

/* Flush the queue up to HORIZON.  A record that turns up later with an
   earlier time counts as coming just after it.  */
bool perf_tasks_flush (struct perf_tasks *tasks, struct perf_time horizon,
                       struct diag *diag);

/* Report on the recording's tasks, once its trace is decoded.  Fail if no
   process is one that the user asked for.  */
bool perf_tasks_report (const struct perf_tasks *tasks, struct diag *diag);

#endif
