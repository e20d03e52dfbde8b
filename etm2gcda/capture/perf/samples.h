/* Queue the SAMPLE records of a perf.data, and give them to the sink once the
   memory maps of their time are known.  */

#ifndef ETM2GCDA_CAPTURE_PERF_SAMPLES_H
#define ETM2GCDA_CAPTURE_PERF_SAMPLES_H

#include "etm2gcda/capture/perf/views.h"

/* All zeros is an empty queue.  */
struct perf_samples
{
  /* The samples that wait for the records of their time, and the entries of
     their branch stacks in the same order.  */
  VEC (struct queued_sample) queue;
  VEC (struct perf_branch) entries;
  VEC (struct stack_entry) stack; /* Room for the sample being delivered.  */
  /* How many samples have been read.  */
  uint64_t n_records;
  uint64_t n_placed; /* This many of the records have an address.  */
};

void perf_samples_fini (struct perf_samples *samples);

/* Queue SAMPLE.  It arose at ORIGIN, and its record has MISC. */
void perf_samples_add (struct perf_samples *samples,
                       struct perf_sample *sample,
                       const struct perf_origin *origin, uint16_t misc);

/* Return how much memory the waiting samples take.  */
size_t perf_samples_held (const struct perf_samples *samples);

/* Give SINK the samples up to the horizon of the tasks of VIEWS.  */
void perf_samples_deliver (struct perf_samples *samples,
                           struct perf_views *views, struct trace_sink *sink);

#endif
