/* Values that change in the course of a recording, filed under keys.  */

#include "config.h"

#include "etm2gcda/capture/perf/timeline.h"

void
timelines_fini (struct timelines *set)
{
  for (size_t i = 0; i < set->all.n; i++)
    VEC_FINI (&set->all.items[i].entries);
  VEC_FINI (&set->all);
  index_map_fini (&set->index);
}

void
timelines_append (struct timelines *set, int64_t key, struct perf_time when,
                  int64_t value)
{
  size_t index = index_map_intern (&set->index, (uint64_t)key, set->all.n);
  if (index == set->all.n)
    VEC_PUSH (&set->all, (struct timeline){ 0 });
  struct timeline *line = &set->all.items[index];
  VEC_PUSH (&line->entries, (struct timeline_entry){ when, value });
}

bool
timelines_change (struct timelines *set, int64_t key, struct perf_time when,
                  int64_t value)
{
  const struct timeline *line = timelines_get (set, key);
  if (line->entries.n
      && line->entries.items[line->entries.n - 1].value == value)
    return false;
  timelines_append (set, key, when, value);
  return true;
}

void
timelines_forget (struct timelines *set, int64_t key, size_t count)
{
  size_t index = index_map_get (&set->index, (uint64_t)key);
  struct timeline *line = index != NO_INDEX ? &set->all.items[index] : NULL;
  if (line && count > line->entries.n / 2)
    PERF_DROP_FRONT (&line->entries, count - 1);
}

const struct timeline *
timelines_get (const struct timelines *set, int64_t key)
{
  static const struct timeline empty;
  size_t index = index_map_get (&set->index, (uint64_t)key);
  return index != NO_INDEX ? &set->all.items[index] : &empty;
}

/* Sort ENTRY before the time KEY unless it is later.  */
static int
compare_with_time (const void *entry, const void *key)
{
  return perf_time_before (*(const struct perf_time *)key,
                           ((const struct timeline_entry *)entry)->when)
             ? 1
             : -1;
}

size_t
timeline_count (const struct timeline *line, struct perf_time when)
{
  return VEC_LOWER_BOUND (&line->entries, &when, compare_with_time);
}

void
timeline_span (const struct timeline *line, struct perf_time from,
               struct perf_time until, size_t *first, size_t *end)
{
  *first = timeline_count (line, from);
  *first -= *first > 0;
  *end = MAX (*first, timeline_count (line, until));
}
