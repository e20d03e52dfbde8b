/* Find from the trace how a unit was set up, where its registers are guesses.
   This gives infer_config its trials.  */

#ifndef ETM2GCDA_DECODE_FAST_CALIBRATE_H
#define ETM2GCDA_DECODE_FAST_CALIBRATE_H

#include "etm2gcda/decode/fast/job.h"

/* JOB has not run, and its dialect was made from *UNIT.  If other values of
   the guessed registers fit the start of its trace far better, change both. */
void calibrate_first (struct job *job, struct job_tools *tools,
                      struct trace_unit *unit);

/* Act as calibrate_first for the settings in SCOPE and for all of JOB, which
   has run and inherits BEFORE.  A stream may be long under way when it first
   returns, or first waits.  If the dialect changes, run JOB again and return
   true.  */
bool calibrate_again (struct job *job, struct job_tools *tools,
                      struct trace_unit *unit,
                      const struct job_handover *before,
                      enum infer_scope scope);

#endif
