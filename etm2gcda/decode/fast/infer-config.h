/* Find from the trace how a unit was set up, where its registers are guesses.
 */

#ifndef ETM2GCDA_DECODE_FAST_INFER_CONFIG_H
#define ETM2GCDA_DECODE_FAST_INFER_CONFIG_H

#include "etm2gcda/decode/fast/job.h"

/* JOB has not run, and its dialect was made from UNIT.  If other values of the
   guessed registers fit its trace far better, change the dialect to them.  */
void calibrate_first (struct job *job, struct tables *tables,
                      const struct trace_unit *unit);

/* Likewise for a later JOB, which has run and inherits BEFORE.  A stream may
   be long under way when it first returns, or first waits.  If the dialect
   changes, run JOB again and return true.  Packets keep their sizes.  */
bool calibrate_again (struct job *job, struct tables *tables,
                      const struct trace_unit *unit,
                      const struct job_handover *before);

#endif
