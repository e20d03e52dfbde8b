/* Route fragments of AUX data to the sink's streams, one for each unit.  */

#ifndef ETM2GCDA_CAPTURE_PERF_STREAMS_H
#define ETM2GCDA_CAPTURE_PERF_STREAMS_H

#include "etm2gcda/capture/framing/frames.h"
#include "etm2gcda/capture/perf/views.h"

/* What a trace unit, or several that share a sink, wrote in one go.  */
struct perf_fragment
{
  /* It was traced after the buffer's previous fragment ended, and by UNTIL. */
  struct perf_time after, until;
  /* The CPU and the thread on which it ended.  Either may be PERF_NONE.  */
  int32_t cpu, tid;
  bool is_thread; /* The buffer follows TID, and not CPU.  */
  bool is_raw;    /* It has no frames.  */
};

struct perf_streams
{
  struct capture *capture;
  const char *path;
  const struct perf_units *units;
  struct perf_views *views;

  VEC (struct perf_stream *) all;
  /* The index in ALL for each value of perf_cpu_or_thread.  */
  struct index_map index;
  uint64_t n_fragments, n_bytes_passed;
  /* Bytes that --trace-id left out, and that no unit owns, by trace ID.  */
  uint64_t left_out[N_TRACE_IDS], unowned[N_TRACE_IDS];
};

/* Start STREAMS, for the trace that UNITS wrote to the file PATH.  */
void perf_streams_init (struct perf_streams *streams, struct capture *capture,
                        const char *path, const struct perf_units *units,
                        struct perf_views *views);
void perf_streams_fini (struct perf_streams *streams);

/* Return a feed, which takes the fragments of one buffer, removes any frames,
   and passes each unit's bytes to its stream in STREAMS.  */
struct perf_feed *perf_feed_new (struct perf_streams *streams);
void perf_feed_free (struct perf_feed *feed);

/* End FEED's fragment, if any, and begin FRAGMENT unless that is NULL.  */
bool perf_feed_begin (struct perf_feed *feed,
                      const struct perf_fragment *fragment, struct diag *diag);

/* Append SIZE BYTES to FEED's fragment.  */
bool perf_feed_write (struct perf_feed *feed, const uint8_t *bytes,
                      size_t size, struct diag *diag);

/* Pass on what STREAMS hold back.  Warn of trace that no unit owns, and fail
   if --trace-id left out all the rest.  */
bool perf_streams_finish (struct perf_streams *streams, struct diag *diag);

#endif
