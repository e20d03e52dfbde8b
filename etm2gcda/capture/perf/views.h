/* Choose the address space behind a fragment of trace, or a sample.  */

#ifndef ETM2GCDA_CAPTURE_PERF_VIEWS_H
#define ETM2GCDA_CAPTURE_PERF_VIEWS_H

#include "etm2gcda/capture/perf/clock.h"
#include "etm2gcda/capture/perf/tasks.h"
#include "etm2gcda/capture/perf/units.h"

enum
{
  WINDOW_PERIODS_MAX = 64
};

/* A window: what the records say of when and where a fragment was traced.  */
struct perf_window
{
  struct perf_time from, until; /* It was traced between these times.  */
  /* The tasks' horizon, which is not before UNTIL.  */
  struct perf_time horizon;
  int64_t cpu_or_thread; /* Where it was traced, by perf_cpu_or_thread.  */
  int32_t tid;           /* A thread that ran in it, or PERF_NONE.  */
  bool is_thread;        /* No other thread ran in it.  */
  bool has_one_process;  /* Only one process is known up to HORIZON.  */
  bool has_asids;        /* Context IDs are those of a 32-bit kernel.  */
  const struct perf_unit *unit;
  /* BREAKS are the times at which code was replaced.  If there are any, they
     cut the window into intervals, and the trace belongs to those whose bit is
     set in PERIODS.  */
  const struct perf_time *breaks;
  size_t n_breaks;
  uint64_t periods;
};

struct perf_views
{
  struct perf_tasks *tasks;
  /* Set this before the first call of perf_views_get.  */
  struct perf_clock clock;
  VEC (void *) owned; /* The views, and their breaks.  */

  /* The lock of TASKS guards the next two fields.  DISPUTED is a layout that a
     decoder was given though two images claim one of its addresses, or NULL.
     HAS_TIMESTAMPS is set once the trace has had a time of perf's clock.  */
  const struct layout *disputed;
  bool has_timestamps;
};

void perf_views_init (struct perf_views *views, struct perf_tasks *tasks);
void perf_views_fini (struct perf_views *views);

/* Return the view of WINDOW, which lasts as long as VIEWS.  It is PREVIOUS, an
   earlier view of the same unit or NULL, if that would do as well.  */
const struct memory_view *perf_views_get (struct perf_views *views,
                                          const struct perf_window *window,
                                          const struct memory_view *previous);

/* Return the space of process PID at WHEN, which is not after the horizon.
   It lasts as long as VIEWS.  */
const struct address_space *perf_views_space (struct perf_views *views,
                                              int32_t pid,
                                              struct perf_time when);

/* Put in TIMES, in order, the first MAX times in WINDOW at which code
   that may have run in it was replaced.  Return how many there are.  */
size_t perf_views_replacements (struct perf_views *views,
                                const struct perf_window *window,
                                struct perf_time times[], size_t max);

/* Return a copy of the N BREAKS that lasts as long as VIEWS.  */
const struct perf_time *perf_views_keep (struct perf_views *views,
                                         const struct perf_time breaks[],
                                         size_t n);

/* Warn of trace whose image could not be told, once it is decoded.  */
void perf_views_report (const struct perf_views *views, struct diag *diag);

#endif
