/* Count the records of a Micro Trace Buffer.  */

#ifndef ETM2GCDA_DECODE_MTB_ENGINE_H
#define ETM2GCDA_DECODE_MTB_ENGINE_H

#include "etm2gcda/decode/paths.h"

/* Return a sink for streams of PROTOCOL_MTB, whose records are oldest first.
   It adds to PROFILE, which it borrows, when it is flushed or finished.  */
struct trace_sink *mtb_engine_new (struct profile *profile);

/* Have ENGINE, before it opens a stream, also count the paths through the
   decisions of WATCH.  That is borrowed, and may be NULL.  */
void mtb_engine_watch (struct trace_sink *engine, struct path_watch *watch);

#endif
