/* What the reader of every capture format works with.  */

#ifndef ETM2GCDA_CAPTURE_READER_H
#define ETM2GCDA_CAPTURE_READER_H

#include "etm2gcda/capture/input.h"
#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/image/image-set.h"
#include "gcov-io/support/paths.h"

/* What the user said about captures.  The strings are borrowed.  */
struct capture_options
{
  const char *format; /* The value of --input-format, or NULL to detect it.  */
  const char *core;   /* The value of --core, or NULL.  */
  int trace_id;       /* The value of --trace-id, or -1 for every ID.  */
  /* REGS[N] is a value of --reg if bit N of STATED_REGS is set.  */
  uint32_t regs[N_TRACE_REGS], stated_regs;
  /* The values of --process: process IDs or command names.  */
  path_options processes;
};

/* Return whether OPTIONS state the format NAME.  */
static inline bool
capture_format_is (const struct capture_options *options, const char *name)
{
  return options->format && strcmp (options->format, name) == 0;
}

/* What a capture says beside its streams.  The reader fills it in.  */
struct capture_report
{
  /* The total size of the capture's files that hold trace.  */
  uint64_t bytes_read;
  /* The number of places where the container shows that trace is missing,
     such as truncated AUX data or bad frames.  */
  uint64_t gaps;
  /* The number of PC samples that found the core asleep.  */
  uint64_t sleep_samples;
  /* These describe the recording machine.  Each is owned, or NULL.  */
  char *host_cpu, *hostname, *kernel_version;
};

/* One capture that is being read.  The pointers are borrowed.  */
struct capture
{
  const struct capture_options *options;
  /* The reader adds to these the images that the capture names.  */
  struct image_set *images;
  struct trace_sink *sink; /* This receives the streams and the samples.  */
  struct capture_report report;
};

#endif
