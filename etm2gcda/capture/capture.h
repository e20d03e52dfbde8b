/* Read a capture of any format into a trace sink.  */

#ifndef ETM2GCDA_CAPTURE_CAPTURE_H
#define ETM2GCDA_CAPTURE_CAPTURE_H

#include <stdio.h>

#include "etm2gcda/capture/input.h"
#include "etm2gcda/capture/trace-sink.h"
#include "etm2gcda/image/image-set.h"
#include "gcov-io/support/paths.h"

/* What the user said about captures.  The strings are borrowed.  */
struct capture_options
{
  const char *format; /* --input-format, or NULL to detect it.  */
  const char *core;   /* --core, or NULL.  */
  int trace_id;       /* --trace-id, or -1 for all.  */
  /* --reg, for the registers whose bit is set in STATED_REGS.  */
  uint32_t regs[N_TRACE_REGS], stated_regs;
  path_options processes; /* --process: IDs or command names.  */
};

/* What a capture says beside its streams.  The reader fills it in.  */
struct capture_report
{
  uint64_t bytes_read; /* Of all its files that hold trace.  */
  /* Gaps that the container announces: truncated AUX data, bad frames.  */
  uint64_t gaps;
  /* The recording machine.  Owned, or NULL.  */
  char *host_cpu, *hostname, *kernel_version;
};

/* Everything that a format's reader works with.  */
struct capture
{
  const struct capture_options *options;
  struct image_set *images;
  struct trace_sink *sink;
  struct capture_report report;
};

/* Read the file IN, of which nothing has been consumed, into CAPTURE's sink,
   and finish the sink.  */
bool capture_read_file (struct capture *capture, struct input *in,
                        struct diag *diag);

/* Return whether PATH is a snapshot: a folder, or an ini file in one.  */
bool capture_is_snapshot (const char *path);

/* Likewise for the snapshot PATH.  */
bool capture_read_snapshot (struct capture *capture, const char *path,
                            struct diag *diag);

/* Check the format and core names in OPTIONS; an error lists the right
   ones.  */
bool capture_check_options (const struct capture_options *options,
                            struct diag *diag);

/* Print a table of the --core presets on OUT.  */
void capture_list_cores (FILE *out);

#endif
