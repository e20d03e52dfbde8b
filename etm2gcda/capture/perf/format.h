/* The numbers of the perf.data format that several modules share.  They are
   those of Linux's perf_event.h and of its perf.data-file-format.txt.  */

#ifndef ETM2GCDA_CAPTURE_PERF_FORMAT_H
#define ETM2GCDA_CAPTURE_PERF_FORMAT_H

#include <string.h>

#include "gcov-io/support/cursor.h"

enum perf_record_type
{
  RECORD_MMAP = 1,
  RECORD_LOST = 2,
  RECORD_COMM = 3,
  RECORD_EXIT = 4,
  RECORD_FORK = 7,
  RECORD_SAMPLE = 9,
  RECORD_MMAP2 = 10,
  RECORD_AUX = 11,
  RECORD_ITRACE_START = 12,
  RECORD_SWITCH = 14,
  RECORD_SWITCH_CPU_WIDE = 15,
  RECORD_AUX_OUTPUT_HW_ID = 21,
  /* The recording tool writes those from here on.  */
  RECORD_ATTR = 64,
  RECORD_TRACING_DATA = 66,
  RECORD_BUILD_ID = 67,
  RECORD_FINISHED_ROUND = 68,
  RECORD_ID_INDEX = 69,
  RECORD_AUXTRACE_INFO = 70,
  RECORD_AUXTRACE = 71,
  RECORD_EVENT_UPDATE = 78,
  RECORD_TIME_CONV = 79,
  RECORD_FEATURE = 80,
  RECORD_COMPRESSED = 81,
  RECORD_COMPRESSED2 = 83,
  /* Only simpleperf writes those from here on.  */
  RECORD_SIMPLEPERF_FIRST = 32768,
  RECORD_SIMPLEPERF_EVENT_ID = 32774
};

/* The low bits of a record's MISC say where the CPU was.  */
enum
{
  MISC_MODE_MASK = 7,
  MISC_MODE_KERNEL = 1,
  MISC_MODE_USER = 2
};

enum
{
  RECORD_HEADER_SIZE = 8,
  /* The room for a build ID in any record.  */
  PERF_BUILD_ID_SIZE = 20,
  /* The kernel cuts a command's name to this length.  */
  PERF_COMMAND_LENGTH_MAX = 15,
  /* This stands for a process, a thread or a CPU that is not known.  */
  PERF_NONE = -1
};

struct perf_record
{
  uint32_t type;
  uint16_t misc;
  struct cursor body; /* The borrowed bytes that follow the header.  */
};

/* A point in a recording.  Records that have no time, or the same, are in the
   order of the file.  */
struct perf_time
{
  uint64_t time;   /* The time is in nanoseconds.  */
  uint64_t serial; /* This many records came before.  */
};

#define PERF_TIME_LAST ((struct perf_time){ UINT64_MAX, UINT64_MAX })

static inline bool
perf_time_before (struct perf_time a, struct perf_time b)
{
  return a.time != b.time ? a.time < b.time : a.serial < b.serial;
}

/* Where and when a record arose.  What it does not say is PERF_NONE.  */
struct perf_origin
{
  int32_t pid, tid, cpu;
  struct perf_time when;
};

/* Remove the first COUNT items of the VEC at QUEUE.  */
#define PERF_DROP_FRONT(queue, count)                                         \
  ((count) ? (void)memmove ((queue)->items, (queue)->items + (count),         \
                            ((queue)->n -= (count)) * sizeof *(queue)->items) \
           : (void)0)

/* Read a process, thread or CPU number.  */
static inline bool
perf_read_id (struct cursor *in, int32_t *id, struct diag *diag)
{
  return cursor_u32 (in, (uint32_t *)id, diag);
}

/* Return whether MISC shows that the CPU was in the hypervisor or a guest. */
static inline bool
perf_is_foreign (uint16_t misc)
{
  return (misc & MISC_MODE_MASK) > MISC_MODE_USER;
}

#endif
