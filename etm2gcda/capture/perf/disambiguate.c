/* Tell from the trace itself which of several images ran at an address.  */

#include "config.h"

#include "etm2gcda/capture/perf/disambiguate.h"

enum
{
  BLOCK_SIZE = 1 << 20,
  SYNC_SIZE = 12,
  TRCCONFIGR_TS = 1 << 11
};

struct disambiguator
{
  struct perf_views *views;
  struct perf_window window;
  const struct trace_sink *sink;
  const struct stream_info *info;
  struct trace_stream *out;

  const struct memory_view *period_views[WINDOW_PERIODS_MAX];
  const struct memory_view *whole_view;
  uint64_t periods;   /* The periods of OUT's fragment; 0 before the first.  */
  VEC (uint8_t) held; /* Trace that waits until there is a whole block.  */
};

static const struct memory_view *
view_of (struct disambiguator *disambiguator, uint64_t periods)
{
  disambiguator->window.periods = periods;
  return perf_views_get (disambiguator->views, &disambiguator->window, NULL);
}

struct disambiguator *
disambiguator_new (struct perf_views *views, const struct perf_window *window,
                   const struct trace_sink *sink,
                   const struct stream_info *info, struct trace_stream *out)
{
  const struct perf_unit *unit = window->unit;
  struct perf_time breaks[WINDOW_PERIODS_MAX];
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

  struct disambiguator *disambiguator = xmalloc (sizeof *disambiguator);
  *disambiguator = (struct disambiguator){
    .views = views, .window = *window, .sink = sink, .info = info, .out = out
  };
  disambiguator->whole_view = perf_views_get (views, window, NULL);
  disambiguator->window.breaks = perf_views_keep (views, breaks, n);
  disambiguator->window.n_breaks = n;
  for (size_t i = 0; i <= n; i++)
    disambiguator->period_views[i]
        = view_of (disambiguator, UINT64_C (1) << i);
  return disambiguator;
}

void
disambiguator_free (struct disambiguator *disambiguator)
{
  if (disambiguator)
    VEC_FINI (&disambiguator->held);
  free (disambiguator);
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

/* Pass on the SIZE BYTES, which start the fragment or a segment, with a view
   of the periods that can explain them.  */
static bool
judge (struct disambiguator *disambiguator, const uint8_t *bytes, size_t size,
       struct diag *diag)
{
  const struct trace_sink *sink = disambiguator->sink;
  uint64_t least = sink->count_unmapped (
      disambiguator->info, disambiguator->whole_view, bytes, size);
  uint64_t periods = 0, possible = 0, all = 0;
  size_t middle;
  for (size_t i = 0; i <= disambiguator->window.n_breaks; i++)
    {
      uint64_t bit = UINT64_C (1) << i;
      uint64_t unmapped = sink->count_unmapped (
          disambiguator->info, disambiguator->period_views[i], bytes, size);
      all |= bit;
      possible |= unmapped != UINT64_MAX ? bit : 0;
      periods |= unmapped <= least ? possible & bit : 0;
    }
  if (!periods && (middle = find_sync (bytes, size, size / 2)))
    return judge (disambiguator, bytes, middle, diag)
           && judge (disambiguator, bytes + middle, size - middle, diag);

  periods = periods ? periods : possible ? possible : all;
  if (periods != disambiguator->periods
      && !disambiguator->out->begin (disambiguator->out,
                                     view_of (disambiguator, periods), diag))
    return false;
  disambiguator->periods = periods;
  return disambiguator->out->write (disambiguator->out, bytes, size, diag);
}

bool
disambiguator_write (struct disambiguator *disambiguator, const uint8_t *bytes,
                     size_t size, struct diag *diag)
{
  VEC_RESERVE (&disambiguator->held, disambiguator->held.n + size);
  memcpy (disambiguator->held.items + disambiguator->held.n, bytes, size);
  disambiguator->held.n += size;
  if (disambiguator->held.n < BLOCK_SIZE)
    return true;

  /* Trace without sync sequences is of no use to hold.  */
  size_t done
      = find_sync (disambiguator->held.items, disambiguator->held.n, SIZE_MAX);
  done = done ? done : disambiguator->held.n;
  bool ok = judge (disambiguator, disambiguator->held.items, done, diag);
  PERF_DROP_FRONT (&disambiguator->held, done);
  return ok;
}

bool
disambiguator_finish (struct disambiguator *disambiguator, struct diag *diag)
{
  size_t size = disambiguator->held.n;
  disambiguator->held.n = 0;
  return size == 0
         || judge (disambiguator, disambiguator->held.items, size, diag);
}
