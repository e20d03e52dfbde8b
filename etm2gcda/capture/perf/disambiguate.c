/* Tell from the trace itself which of several images ran at an address.  */

#include "config.h"

#include "etm2gcda/capture/perf/disambiguate.h"

enum
{
  BLOCK_SIZE = 1 << 20,
  SYNC_SIZE = 12,
  TRCCONFIGR_TS = 1 << 11
};

struct arbiter
{
  struct perf_views *views;
  struct window window;
  const struct trace_sink *sink;
  const struct stream_info *info;
  struct trace_stream *out;

  const struct memory_view *period_views[WINDOW_PERIODS_MAX];
  const struct memory_view *whole_view;
  uint64_t periods; /* Those of OUT's fragment, or 0 before the first.  */
  VEC (uint8_t) held;
};

static const struct memory_view *
view_of (struct arbiter *arbiter, uint64_t periods)
{
  arbiter->window.periods = periods;
  return perf_views_get (arbiter->views, &arbiter->window, NULL);
}

struct arbiter *
arbiter_new (struct perf_views *views, const struct window *window,
             const struct trace_sink *sink, const struct stream_info *info,
             struct trace_stream *out)
{
  const struct perf_unit *unit = window->unit;
  struct moment breaks[WINDOW_PERIODS_MAX];
  if (!sink->count_unmapped
      || (info->unit.protocol != PROTOCOL_ETMV4
          && info->unit.protocol != PROTOCOL_ETE)
      || (unit->clock == CLOCK_OF_CPU && views->clock.multiplier
          && unit->unit.regs[REG_TRCCONFIGR] & TRCCONFIGR_TS))
    return NULL;
  size_t n
      = perf_views_replacements (views, window, breaks, WINDOW_PERIODS_MAX);
  if (n == 0 || n == WINDOW_PERIODS_MAX)
    return NULL;

  struct arbiter *arbiter = xmalloc (sizeof *arbiter);
  *arbiter = (struct arbiter){
    .views = views, .window = *window, .sink = sink, .info = info, .out = out
  };
  arbiter->whole_view = perf_views_get (views, window, NULL);
  arbiter->window.breaks = perf_views_keep (views, breaks, n);
  arbiter->window.n_breaks = n;
  for (size_t i = 0; i <= n; i++)
    arbiter->period_views[i] = view_of (arbiter, UINT64_C (1) << i);
  return arbiter;
}

void
arbiter_free (struct arbiter *arbiter)
{
  if (arbiter)
    VEC_FINI (&arbiter->held);
  free (arbiter);
}

/* Return the offset of a sync sequence in the SIZE BYTES, other than 0: the
   first from FROM on, or else the last before.  Return 0 if there is none.  */
static size_t
find_sync (const uint8_t *bytes, size_t size, size_t from)
{
  static const uint8_t sync[SYNC_SIZE] = { [SYNC_SIZE - 1] = 0x80 };
  size_t at = 0;
  for (const uint8_t *found;
       at < from
       && (found = memmem (bytes + at + 1, size - at - 1, sync, sizeof sync));)
    at = (size_t)(found - bytes);
  return at;
}

/* Pass on the SIZE BYTES, which start the fragment or a segment.  */
static bool
judge (struct arbiter *arbiter, const uint8_t *bytes, size_t size,
       struct diag *diag)
{
  const struct trace_sink *sink = arbiter->sink;
  uint64_t least
      = sink->count_unmapped (arbiter->info, arbiter->whole_view, bytes, size);
  uint64_t periods = 0, possible = 0, all = 0;
  size_t middle;
  for (size_t i = 0; i <= arbiter->window.n_breaks; i++)
    {
      uint64_t bit = UINT64_C (1) << i;
      uint64_t unmapped = sink->count_unmapped (
          arbiter->info, arbiter->period_views[i], bytes, size);
      all |= bit;
      possible |= unmapped != UINT64_MAX ? bit : 0;
      periods |= unmapped <= least ? possible & bit : 0;
    }
  if (!periods && (middle = find_sync (bytes, size, size / 2)))
    return judge (arbiter, bytes, middle, diag)
           && judge (arbiter, bytes + middle, size - middle, diag);

  periods = periods ? periods : possible ? possible : all;
  if (periods != arbiter->periods
      && !arbiter->out->begin (arbiter->out, view_of (arbiter, periods), diag))
    return false;
  arbiter->periods = periods;
  return arbiter->out->write (arbiter->out, bytes, size, diag);
}

bool
arbiter_write (struct arbiter *arbiter, const uint8_t *bytes, size_t size,
               struct diag *diag)
{
  VEC_RESERVE (&arbiter->held, arbiter->held.n + size);
  memcpy (arbiter->held.items + arbiter->held.n, bytes, size);
  arbiter->held.n += size;
  if (arbiter->held.n < BLOCK_SIZE)
    return true;

  /* Trace without sync sequences is of no use to hold.  */
  size_t done = find_sync (arbiter->held.items, arbiter->held.n, SIZE_MAX);
  done = done ? done : arbiter->held.n;
  bool ok = judge (arbiter, arbiter->held.items, done, diag);
  PERF_DROP_FRONT (&arbiter->held, done);
  return ok;
}

bool
arbiter_finish (struct arbiter *arbiter, struct diag *diag)
{
  size_t size = arbiter->held.n;
  arbiter->held.n = 0;
  return size == 0 || judge (arbiter, arbiter->held.items, size, diag);
}
