/* Counting the units of an image on several threads.  A large unit is cut into
   slices, since one unit may be most of a program.  */

#include "config.h"

#include "etm2gcda/analysis/coverage/parallel.h"

#include <stdatomic.h>

#include "etm2gcda/analysis/coverage/unit.h"
#include "etm2gcda/source/address-map.h"

enum
{
  /* Each slice reads its own outlines, so more would gain little.  */
  MAX_THREADS = 8,
  SLICES_PER_THREAD = 4
};

/* The work on one unit.  */
struct task
{
  struct unit_result *result;
  pthread_mutex_t lock; /* Guards the rest.  */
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

struct crew
{
  struct body_context context;
  const struct source_image *source;
  struct source_texts *texts;
  pthread_mutex_t texts_lock;
  VEC (struct share) shares;
  atomic_size_t n_taken;
};

/* Cut TASK into shares of about SIZE bytes of code.  */
static void
add_shares (struct crew *crew, struct task *task, uint64_t size)
{
  const struct source_unit *unit = task->result->unit;
  size_t end = 0;
  do
    {
      size_t first = end;
      for (uint64_t taken = 0; end < unit->scopes.n && taken <= size; end++)
        taken += ranges_size (&unit->scopes.items[end]->ranges);
      VEC_PUSH (&crew->shares,
                (struct share){ task, task->n_slices++, first, end });
    }
  while (end < unit->scopes.n);
}

static void
finish_task (struct task *task, struct text_finder *texts)
{
  struct unit_slice *whole = task->slices;
  unit_finish (task->slices, task->n_slices, texts);
  *task->result
      = (struct unit_result){ .unit = task->result->unit,
                              .report = whole->report.unit,
                              .names = whole->report.names,
                              .n_undecided = whole->n_undecided,
                              .has_estimates = whole->has_estimates };
  whole->report.unit = (struct coverage_unit){ 0 };
  whole->report.names = (struct string_table){ 0 };
  for (size_t i = 0; i < task->n_slices; i++)
    unit_slice_fini (&task->slices[i]);
  free (task->slices);
  unit_survey_fini (&task->survey);
}

static void
do_share (const struct crew *crew, struct share share,
          struct text_finder *texts)
{
  struct task *task = share.task;
  pthread_mutex_lock (&task->lock);
  if (!task->slices)
    {
      struct body_context context = crew->context;
      context.unit = task->result->unit;
      unit_survey_init (&task->survey, context, crew->source);
      task->slices = xcalloc (task->n_slices, sizeof *task->slices);
    }
  pthread_mutex_unlock (&task->lock);

  unit_slice_init (&task->slices[share.number], &task->survey, texts,
                   share.first, share.end);

  pthread_mutex_lock (&task->lock);
  if (++task->n_done == task->n_slices)
    finish_task (task, texts);
  pthread_mutex_unlock (&task->lock);
}

static void *
work (void *data)
{
  struct crew *crew = data;
  struct text_finder texts = { .set = crew->texts, .lock = &crew->texts_lock };
  for (size_t i; (i = atomic_fetch_add (&crew->n_taken, 1)) < crew->shares.n;)
    do_share (crew, crew->shares.items[i], &texts);
  text_finder_fini (&texts);
  return NULL;
}

/* If the system refuses a thread, do with those that run.  */
static void
work_together (struct crew *crew, unsigned n_threads)
{
  pthread_t helpers[MAX_THREADS];
  unsigned n = 0;
  while (n + 1 < MIN (n_threads, crew->shares.n)
         && pthread_create (&helpers[n], NULL, work, crew) == 0)
    n++;
  work (crew);
  while (n > 0)
    pthread_join (helpers[--n], NULL);
}

void
parallel_count_units (struct unit_result *units, size_t n,
                      const struct image_with_dwarf *image,
                      struct source_texts *texts, unsigned n_threads)
{
  struct cfg_image *flow = cfg_image_new (image->part);
  struct crew crew = { .context = { .part = image->part,
                                    .flow = flow,
                                    .symbols = cfg_image_symbols (flow) },
                       .source = image->source,
                       .texts = texts };
  pthread_mutex_init (&crew.texts_lock, NULL);
  atomic_init (&crew.n_taken, 0);

  n_threads = MIN (n_threads, MAX_THREADS);
  uint64_t total = 0;
  for (size_t i = 0; i < n; i++)
    total += ranges_size (&units[i].unit->ranges);
  struct task *tasks = xcalloc (n, sizeof *tasks);
  for (size_t i = 0; i < n; i++)
    {
      tasks[i].result = &units[i];
      pthread_mutex_init (&tasks[i].lock, NULL);
      add_shares (&crew, &tasks[i],
                  n_threads > 1 ? total / n_threads / SLICES_PER_THREAD
                                : UINT64_MAX);
    }

  work_together (&crew, n_threads);

  for (size_t i = 0; i < n; i++)
    pthread_mutex_destroy (&tasks[i].lock);
  free (tasks);
  VEC_FINI (&crew.shares);
  pthread_mutex_destroy (&crew.texts_lock);
  cfg_image_free (flow);
}
