/* Convert the timestamps of trace to the time of perf's records.  */

#ifndef ETM2GCDA_CAPTURE_PERF_CLOCK_H
#define ETM2GCDA_CAPTURE_PERF_CLOCK_H

#include "etm2gcda/capture/perf/format.h"

/* A tick is MULTIPLIER / 2^SHIFT nanoseconds.  All zeros is an unknown
   clock.  */
struct perf_clock
{
  uint64_t shift, multiplier, zero;
  /* If the counter has fewer than 64 bits, MASK has those bits.  A value is
     then extended to 64 bits by taking it to be later than BASE_TICKS.  */
  uint64_t base_ticks, mask;
};

/* Read BODY, the body of a TIME_CONV record.  */
bool perf_clock_read (struct perf_clock *clock, struct cursor body,
                      struct diag *diag);

/* Return the time at TICKS of the known CLOCK.  */
uint64_t perf_clock_time (const struct perf_clock *clock, uint64_t ticks);

/* Return how many ticks of the known CLOCK surely pass in NANOSECONDS.  */
uint64_t perf_clock_ticks (const struct perf_clock *clock,
                           uint64_t nanoseconds);

#endif
