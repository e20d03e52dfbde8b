/* The threads that run jobs.  */

#include "config.h"

#include "etm2gcda/decode/fast/pool.h"

enum
{
  /* One thread reads the capture, and it cannot feed more than this.  */
  MAX_THREADS = 8,
  JOBS_PER_THREAD = 4,
  /* The threads share these out.  A node has up to 1 KiB of steps.  */
  MAX_NODES = 1 << 18
};

struct worker
{
  struct pool *pool;
  struct job_tools tools;
  pthread_t thread;
  bool must_empty; /* The pool's LOCK guards this request.  */
};

struct pool
{
  struct worker workers[MAX_THREADS]; /* The first is the caller's.  */
  unsigned n_workers, max_workers;
  /* What the tables have emptied so far.  Other engines add to the caller's
     profile while the threads run, so that is left alone until the end.  */
  struct profile sums;
  pthread_mutex_t sums_lock;

  /* LOCK guards the rest.  Jobs are numbered as they come, and those from
     OLDEST up to N_SUBMITTED are in the ring.  */
  pthread_mutex_t lock;
  pthread_cond_t submitted, finished;
  struct
  {
    struct job *job;
    bool is_done;
  } ring[MAX_THREADS * JOBS_PER_THREAD];
  uint64_t oldest, n_started, n_submitted;
  bool is_closing;
};

/* Run the next job on WORKER.  The lock is held before and after.  */
static void
run_next (struct worker *worker)
{
  struct pool *pool = worker->pool;
  size_t slot = pool->n_started++ % ARRAY_SIZE (pool->ring);
  struct job *job = pool->ring[slot].job;
  pthread_mutex_unlock (&pool->lock);
  job_run (job, &worker->tools, 1);
  pthread_mutex_lock (&pool->lock);
  pool->ring[slot].is_done = true;
  pthread_cond_signal (&pool->finished);
}

/* Empty WORKER's tables.  The lock is held before and after.  */
static void
empty_own (struct worker *worker)
{
  struct pool *pool = worker->pool;
  pthread_mutex_unlock (&pool->lock);
  tables_empty (&worker->tools.tables);
  pthread_mutex_lock (&pool->lock);
  worker->must_empty = false;
  pthread_cond_signal (&pool->finished);
}

static void *
work (void *data)
{
  struct worker *worker = data;
  struct pool *pool = worker->pool;
  pthread_mutex_lock (&pool->lock);
  while (!pool->is_closing)
    if (pool->n_started < pool->n_submitted)
      run_next (worker);
    else if (worker->must_empty)
      empty_own (worker);
    else
      pthread_cond_wait (&pool->submitted, &pool->lock);
  pthread_mutex_unlock (&pool->lock);
  return NULL;
}

static struct worker *
prepare_worker (struct pool *pool)
{
  struct worker *worker = &pool->workers[pool->n_workers];
  worker->pool = pool;
  worker->tools.batch = batch_new ();
  tables_init (&worker->tools.tables, MAX_NODES / pool->max_workers,
               &pool->sums, &pool->sums_lock);
  return worker;
}

static void
release_worker (struct worker *worker)
{
  tables_fini (&worker->tools.tables);
  free (worker->tools.batch);
}

/* Start another thread.  If the system refuses, do with those that run.  */
static void
add_thread (struct pool *pool)
{
  struct worker *worker = prepare_worker (pool);
  if (pthread_create (&worker->thread, NULL, work, worker) == 0)
    pool->n_workers++;
  else
    {
      release_worker (worker);
      pool->max_workers = pool->n_workers;
    }
}

struct pool *
pool_new (unsigned n_threads)
{
  struct pool *pool = xcalloc (1, sizeof *pool);
  pool->max_workers = MIN (MAX (n_threads, 1), MAX_THREADS);
  pthread_mutex_init (&pool->sums_lock, NULL);
  pthread_mutex_init (&pool->lock, NULL);
  pthread_cond_init (&pool->submitted, NULL);
  pthread_cond_init (&pool->finished, NULL);
  prepare_worker (pool);
  pool->n_workers = 1;
  return pool;
}

void
pool_free (struct pool *pool)
{
  if (!pool)
    return;
  pthread_mutex_lock (&pool->lock);
  pool->is_closing = true;
  pthread_cond_broadcast (&pool->submitted);
  pthread_mutex_unlock (&pool->lock);
  for (unsigned i = 0; i < pool->n_workers; i++)
    {
      if (i > 0)
        pthread_join (pool->workers[i].thread, NULL);
      release_worker (&pool->workers[i]);
    }
  pthread_cond_destroy (&pool->finished);
  pthread_cond_destroy (&pool->submitted);
  pthread_mutex_destroy (&pool->lock);
  pthread_mutex_destroy (&pool->sums_lock);
  free (pool);
}

struct job_tools *
pool_tools (struct pool *pool)
{
  return &pool->workers[0].tools;
}

struct job *
pool_take (struct pool *pool, bool wait)
{
  /* A lone thread runs each job at once, while its bytes are in the cache. */
  size_t room
      = pool->max_workers > 1 ? pool->max_workers * JOBS_PER_THREAD : 1;
  struct job *job = NULL;
  pthread_mutex_lock (&pool->lock);
  while (!job && pool->oldest < pool->n_submitted)
    {
      size_t slot = pool->oldest % ARRAY_SIZE (pool->ring);
      if (pool->ring[slot].is_done)
        {
          job = pool->ring[slot].job;
          pool->oldest++;
        }
      else if (!wait && pool->n_submitted - pool->oldest < room)
        break;
      else if (pool->n_started < pool->n_submitted)
        run_next (&pool->workers[0]);
      else
        pthread_cond_wait (&pool->finished, &pool->lock);
    }
  pthread_mutex_unlock (&pool->lock);
  return job;
}

void
pool_submit (struct pool *pool, struct job *job)
{
  pthread_mutex_lock (&pool->lock);
  size_t slot = pool->n_submitted++ % ARRAY_SIZE (pool->ring);
  pool->ring[slot].job = job;
  pool->ring[slot].is_done = false;
  bool is_behind = pool->n_submitted - pool->n_started > 1;
  pthread_mutex_unlock (&pool->lock);
  pthread_cond_signal (&pool->submitted);
  if (is_behind && pool->n_workers < pool->max_workers)
    add_thread (pool);
}

void
pool_empty (struct pool *pool, struct profile *profile)
{
  pthread_mutex_lock (&pool->lock);
  for (unsigned i = 0; i < pool->n_workers; i++)
    pool->workers[i].must_empty = true;
  pthread_cond_broadcast (&pool->submitted);
  empty_own (&pool->workers[0]);
  for (unsigned i = 0; i < pool->n_workers; i++)
    while (pool->workers[i].must_empty)
      pthread_cond_wait (&pool->finished, &pool->lock);
  pthread_mutex_unlock (&pool->lock);
  profile_add (profile, &pool->sums);
  profile_fini (&pool->sums);
}
