/* Counting the units of an image on several threads.  A large unit is cut into
   slices, since one unit may be most of a program.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "etm2gcda/analysis/coverage/unit.h"
#include "etm2gcda/source/address-map.h"

enum
{
  /* Each slice reads the syntax of its own functions, so more would gain
     little.  */
  MAX_THREADS = 8,
  SLICES_PER_THREAD = 4
};

/* The work on one unit.  */
struct task
{
  struct unit_result *result;
  pthread_mutex_t lock; /* This guards the members after it.  */
  size_t n_slices, n_done;
  /* These exist from the start of its first slice to the end of its last.  */
  struct unit_survey survey;
  struct unit_slice *slices;
};

/* Slice NUMBER of TASK has the scopes [FIRST, END).  */
struct share
{
  struct task *task;
  size_t number, first, end;
};

/* The work on all the units.  Each thread takes the next share in turn.  */
struct work
{
  struct body_context context;
  const struct source_image *source;
  VEC (struct share) shares;
  atomic_size_t n_taken;
};

/* Cut TASK into shares of about SIZE bytes of code.  */
static void
add_shares (struct work *work, struct task *task, uint64_t size)
{
  const struct source_unit *unit = task->result->unit;
  size_t end = 0;
  do
    {
      size_t first = end;
      for (uint64_t taken = 0; end < unit->scopes.n && taken <= size; end++)
        taken += ranges_size (&unit->scopes.items[end]->ranges);
      VEC_PUSH (&work->shares,
                (struct share){ task, task->n_slices++, first, end });
    }
  while (end < unit->scopes.n);
}

static void
finish_task (struct task *task)
{
  struct unit_slice *whole = task->slices;
  unit_finish (task->slices, task->n_slices);
  task->result->has_estimates = whole->has_estimates;
  task->result->report = whole->report;
  task->result->report.learnt = NULL;
  whole->report = (struct unit_report){ 0 };
  for (size_t i = 0; i < task->n_slices; i++)
    unit_slice_fini (&task->slices[i]);
  free (task->slices);
  unit_survey_fini (&task->survey);
}

static void
do_share (const struct work *work, struct share share)
{
  struct task *task = share.task;
  pthread_mutex_lock (&task->lock);
  if (!task->slices)
    {
      struct body_context context = work->context;
      context.unit = task->result->unit;
      unit_survey_init (&task->survey, context, work->source);
      task->slices = xcalloc (task->n_slices, sizeof *task->slices);
    }
  pthread_mutex_unlock (&task->lock);

  unit_slice_init (&task->slices[share.number], &task->survey, share.first,
                   share.end);

  pthread_mutex_lock (&task->lock);
  if (++task->n_done == task->n_slices)
    finish_task (task);
  pthread_mutex_unlock (&task->lock);
}

static void *
take_shares (void *data)
{
  struct work *work = data;
  for (size_t i; (i = atomic_fetch_add (&work->n_taken, 1)) < work->shares.n;)
    do_share (work, work->shares.items[i]);
  return NULL;
}

/* If the system refuses a thread, do with those that run.  */
static void
work_together (struct work *work, unsigned n_threads)
{
  pthread_t helpers[MAX_THREADS];
  unsigned n = 0;
  while (n + 1 < MIN (n_threads, work->shares.n)
         && pthread_create (&helpers[n], NULL, take_shares, work) == 0)
    n++;
  take_shares (work);
  while (n > 0)
    pthread_join (helpers[--n], NULL);
}

void
parallel_count_units (struct unit_result *units, size_t n,
                      const struct image_with_dwarf *image,
                      const struct source_files *files, unsigned n_threads)
{
  struct cfg_image *graphs = cfg_image_new (image->part);
  struct work work = { .context = { .image = graphs, .files = files },
                       .source = image->source };
  atomic_init (&work.n_taken, 0);

  n_threads = MIN (n_threads, MAX_THREADS);
  uint64_t total = 0;
  for (size_t i = 0; i < n; i++)
    total += ranges_size (&units[i].unit->ranges);
  struct task *tasks = xcalloc (n, sizeof *tasks);
  for (size_t i = 0; i < n; i++)
    {
      tasks[i].result = &units[i];
      pthread_mutex_init (&tasks[i].lock, NULL);
      add_shares (&work, &tasks[i],
                  n_threads > 1 ? total / n_threads / SLICES_PER_THREAD
                                : UINT64_MAX);
    }

  work_together (&work, n_threads);

  for (size_t i = 0; i < n; i++)
    pthread_mutex_destroy (&tasks[i].lock);
  free (tasks);
  VEC_FINI (&work.shares);
  cfg_image_free (graphs);
}
