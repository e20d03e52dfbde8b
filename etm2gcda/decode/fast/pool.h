/* The threads that run jobs.  The caller's thread is one of them: it runs a
   job whenever it would otherwise wait.  */

#ifndef ETM2GCDA_DECODE_FAST_POOL_H
#define ETM2GCDA_DECODE_FAST_POOL_H

#include "etm2gcda/decode/fast/job.h"

struct pool;

/* Return a pool of N_THREADS at most.  */
struct pool *pool_new (unsigned n_threads);

/* Free POOL, which has no jobs.  */
void pool_free (struct pool *pool);

/* Return the tools of the caller's thread.  */
struct job_tools *pool_tools (struct pool *pool);

/* Return the oldest job that POOL has, once it has run.  Return NULL if there
   is none; or if it is not ready, POOL has room for another, and not WAIT.  */
struct job *pool_take (struct pool *pool, bool wait);

/* Have JOB run.  Call pool_take until it returns NULL before this.  */
void pool_submit (struct pool *pool, struct job *job);

/* Empty every thread's tables into PROFILE.  POOL has no jobs.  */
void pool_empty (struct pool *pool, struct profile *profile);

#endif
