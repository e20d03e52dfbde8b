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

/* What the records say of a fragment.  */
struct window
{
  struct moment from, until; /* It was traced between these.  */
  struct moment horizon;     /* That of the tasks; not before UNTIL.  */
  int64_t lane;
  int32_t tid;          /* A thread that ran in it, or PERF_NONE.  */
  bool is_thread;       /* No other thread did.  */
  bool has_one_process; /* The recording has, up to HORIZON.  */
  bool has_asids;       /* Context IDs are those of a 32-bit kernel.  */
  const struct perf_unit *unit;
  /* If there are BREAKS, they cut it into periods, and the trace is of those
     whose bit is set in PERIODS.  */
  const struct moment *breaks;
  size_t n_breaks;
  uint64_t periods;
};

/* Set TASKS and zero the rest.  */
struct perf_views
{
  struct perf_tasks *tasks;
  struct perf_clock clock; /* Set it before there is a view.  */
  VEC (void *) owned;      /* The views, and their breaks.  */

  /* Under the lock of TASKS: a layout with a dispute that was handed out, and
     whether a timestamp has settled one.  */
  const struct layout *disputed;
  bool has_timestamps;
};

void perf_views_fini (struct perf_views *views);

/* Return the view of WINDOW, which lasts as long as VIEWS.  It is PREVIOUS, an
   earlier view of the same unit or NULL, if that would do as well.  */
const struct memory_view *perf_views_get (struct perf_views *views,
                                          const struct window *window,
                                          const struct memory_view *previous);

/* Return the space of process PID at WHEN, which is settled.  It lasts as long
   as VIEWS.  */
const struct address_space *perf_views_space (struct perf_views *views,
                                              int32_t pid, struct moment when);

/* Put in MOMENTS, in order, the first MAX of those in WINDOW at which code
   that may have run in it was replaced.  Return how many there are.  */
size_t perf_views_replacements (struct perf_views *views,
                                const struct window *window,
                                struct moment moments[], size_t max);

/* Return a copy of the N BREAKS that lasts as long as VIEWS.  */
const struct moment *perf_views_keep (struct perf_views *views,
                                      const struct moment breaks[], size_t n);

/* Warn of trace whose image could not be told, once it is decoded.  */
void perf_views_report (const struct perf_views *views, struct diag *diag);

#endif
