/* The decoders that turn streams into a profile.  Each is a trace sink that
   adds to PROFILE, which it borrows, by the time that it is finished.  */

#ifndef ETM2GCDA_DECODE_ENGINES_H
#define ETM2GCDA_DECODE_ENGINES_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/profile/profile.h"

/* Return the engine that decodes ETMv3, PTM, ETMv4 and ETE through
   OpenCSD.  */
struct trace_sink *opencsd_engine_new (struct profile *profile);

/* Return the fast engine, which decodes ETMv3, PTM, ETMv4 and ETE on N_THREADS
   threads.  */
struct trace_sink *fast_engine_new (struct profile *profile,
                                    unsigned n_threads);

/* The fast engine's threads, and what they have learnt of the code.  Several
   captures may share one pool, if their address spaces outlive it.  */
struct pool;

/* Act as fast_engine_new, but borrow POOL.  PROFILE gets the streams and their
   statistics.  The counts may stay in POOL for its owner's pool_empty; if they
   do go to PROFILE, those of earlier captures go with them.  */
struct trace_sink *fast_engine_new_in (struct profile *profile,
                                       struct pool *pool);

/* Return whether the fast engine can decode the streams of UNIT.  */
bool fast_engine_accepts (const struct trace_unit *unit);

/* Return the engine that decodes the records of Arm SPE.  */
struct trace_sink *spe_engine_new (struct profile *profile);

#endif
