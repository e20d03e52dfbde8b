/* What a capture yields, and the interface that receives it.  */

#ifndef ETM2GCDA_CAPTURE_TRACE_SINK_H
#define ETM2GCDA_CAPTURE_TRACE_SINK_H

#include "etm2gcda/capture/code-sample.h"
#include "etm2gcda/capture/trace-unit.h"
#include "etm2gcda/image/address-space.h"

/* Which operations Arm SPE was set to record.  */
enum spe_filter
{
  SPE_KEEPS_ALL,
  SPE_KEEPS_BRANCHES, /* Every branch, and perhaps loads or stores too.  */
  SPE_KEEPS_SOME      /* Only loads or stores, or only slow operations.  */
};

struct spe_settings
{
  uint64_t period; /* One operation in this many is sampled; 0 if unknown.  */
  enum spe_filter filter;
};

/* The output of one trace unit.  Borrowed for the call that takes it.  */
struct stream_info
{
  const char *input; /* The capture's path, as the user gave it.  */
  const char *name;  /* Such as "ETM_0" or "cpu 3".  */
  int trace_id, cpu; /* -1 if there is none.  */
  struct trace_unit unit;
  /* True with --no-retract: where the stream contradicts the code, only note
     the cause, and go on from the stream's next address.  */
  bool no_retract;
  struct spe_settings spe; /* Only a stream of PROTOCOL_SPE has these.  */
};

enum sample_kind
{
  SAMPLE_LOAD,
  SAMPLE_MISPREDICT
};

/* One event that a PMU measured.  */
struct pmu_sample
{
  enum sample_kind kind;
  const struct image *image; /* It may be IMAGE_MISSING.  */
  uint64_t link_addr;
  uint64_t latency; /* A load took this many cycles.  */
};

/* A receiver's handle for a stream.  Embed it in a larger struct.  A stream
   is a series of fragments; nothing carries over from one to the next.  */
struct trace_stream
{
  /* End the current fragment, if any, and begin one whose memory is VIEW.  */
  bool (*begin) (struct trace_stream *stream, const struct memory_view *view,
                 struct diag *diag);
  /* Append SIZE bytes, free of frames and cut anywhere, to the fragment.
     Calls are not free: pass kilobytes at a time.  */
  bool (*write) (struct trace_stream *stream, const uint8_t *bytes,
                 size_t size, struct diag *diag);
};

/* A receiver of captures.  Embed it in a larger struct.  One thread makes
   all the calls.  */
struct trace_sink
{
  /* Return a new stream, which SINK owns, or NULL on failure.  */
  struct trace_stream *(*open) (struct trace_sink *sink,
                                const struct stream_info *info,
                                struct diag *diag);
  /* Count the load or the mispredict SAMPLE.  May be NULL, in a sink that has
     no use for samples.  */
  void (*sample) (struct trace_sink *sink, const struct pmu_sample *sample);
  /* Decode all that was written, and close every stream.  A reader calls
     this at the end of its capture, even after a failure.  Until then its
     views, and the spaces they have returned, must live and not change.  */
  bool (*finish) (struct trace_sink *sink, struct diag *diag);
  void (*destroy) (struct trace_sink *sink);
  /* Return how many atoms of the SIZE BYTES, as a fragment of the stream INFO,
     fall where VIEW maps nothing; or UINT64_MAX if they contradict its code.
     Nothing is counted.  May be NULL.  */
  uint64_t (*count_unmapped) (const struct stream_info *info,
                              const struct memory_view *view,
                              const uint8_t *bytes, size_t size);
  /* Count SAMPLE.  May be NULL, in a sink that has no use for samples.  */
  void (*code_sample) (struct trace_sink *sink,
                       const struct code_sample *sample);
  /* Add to the profile all that has been written and can no longer be
     retracted.  The streams stay open, and the final counts are the same
     whether or not this is called.  May be NULL.  */
  bool (*flush) (struct trace_sink *sink, struct diag *diag);
};

#endif
