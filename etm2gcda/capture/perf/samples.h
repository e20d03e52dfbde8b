/* Ordinary samples, on their way to the sink.  */

#ifndef ETM2GCDA_CAPTURE_PERF_SAMPLES_H
#define ETM2GCDA_CAPTURE_PERF_SAMPLES_H

#include "etm2gcda/capture/perf/views.h"

/* All zeros is an empty queue.  */
struct perf_samples
{
  /* Those that wait for the records of their time.  */
  VEC (struct queued_sample) queue;
  uint64_t n_records, n_measured;
};

void perf_samples_fini (struct perf_samples *samples);

/* Queue what SAMPLE measured.  It arose at ORIGIN, and its record has MISC. */
void perf_samples_add (struct perf_samples *samples,
                       struct perf_sample *sample,
                       const struct perf_origin *origin, uint16_t misc);

/* Give SINK the samples up to the horizon of the tasks of VIEWS.  */
void perf_samples_deliver (struct perf_samples *samples,
                           struct perf_views *views, struct trace_sink *sink);

#endif
