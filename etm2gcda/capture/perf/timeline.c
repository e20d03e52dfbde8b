/* Values that change in the course of a recording, filed under keys.  */

#include "config.h"

#include "etm2gcda/capture/perf/timeline.h"

void
timelines_fini (struct timelines *set)
{
  for (size_t i = 0; i < set->all.n; i++)
    VEC_FINI (&set->all.items[i].marks);
  VEC_FINI (&set->all);
  pair_map_fini (&set->index);
}

void
timelines_mark (struct timelines *set, int64_t key, struct moment when,
                int64_t value)
{
  uint64_t *number = pair_map_at (&set->index, (uint64_t)key, 0);
  if (*number == 0)
    {
      VEC_PUSH (&set->all, (struct timeline){ 0 });
      *number = set->all.n;
    }
  struct timeline *line = &set->all.items[*number - 1];
  VEC_PUSH (&line->marks, (struct mark){ when, value });
}

bool
timelines_change (struct timelines *set, int64_t key, struct moment when,
                  int64_t value)
{
  const struct timeline *line = timelines_get (set, key);
  if (line->marks.n && line->marks.items[line->marks.n - 1].value == value)
    return false;
  timelines_mark (set, key, when, value);
  return true;
}

void
timelines_forget (struct timelines *set, int64_t key, size_t count)
{
  uint64_t number = pair_map_get (&set->index, (uint64_t)key, 0);
  struct timeline *line = number ? &set->all.items[number - 1] : NULL;
  if (line && count > line->marks.n / 2)
    PERF_DROP_FRONT (&line->marks, count - 1);
}

const struct timeline *
timelines_get (const struct timelines *set, int64_t key)
{
  static const struct timeline empty;
  uint64_t number = pair_map_get (&set->index, (uint64_t)key, 0);
  return number ? &set->all.items[number - 1] : &empty;
}

size_t
timeline_count (const struct timeline *line, struct moment when)
{
  size_t low = 0, high = line->marks.n;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (moment_before (when, line->marks.items[middle].when))
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

void
timeline_span (const struct timeline *line, struct moment from,
               struct moment until, size_t *first, size_t *end)
{
  *first = timeline_count (line, from);
  *first -= *first > 0;
  *end = MAX (*first, timeline_count (line, until));
}
