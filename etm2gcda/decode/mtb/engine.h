/* Count the records of a Micro Trace Buffer.  */

#ifndef ETM2GCDA_DECODE_MTB_ENGINE_H
#define ETM2GCDA_DECODE_MTB_ENGINE_H

#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/profile/profile.h"

/* Return a sink for streams of PROTOCOL_MTB, whose records are oldest first.
   It adds to PROFILE, which it borrows, when it is flushed or finished.  */
struct trace_sink *mtb_engine_new (struct profile *profile);

#endif
