/* Values that change in the course of a recording, filed under keys.  */

#ifndef ETM2GCDA_CAPTURE_PERF_TIMELINE_H
#define ETM2GCDA_CAPTURE_PERF_TIMELINE_H

#include "etm2gcda/capture/perf/format.h"
#include "gcov-io/support/maps.h"

/* VALUE holds from WHEN up to the next entry.  */
struct timeline_entry
{
  struct perf_time when;
  int64_t value;
};

struct timeline
{
  VEC (struct timeline_entry) entries; /* They are in order of time.  */
};

/* All zeros is an empty set.  */
struct timelines
{
  VEC (struct timeline) all;
  struct index_map index; /* The index in ALL for each key.  */
};

void timelines_fini (struct timelines *set);

/* Append an entry, which is not before the last, to the timeline of KEY.  */
void timelines_append (struct timelines *set, int64_t key,
                       struct perf_time when, int64_t value);

/* Append an entry as timelines_append does, unless the last has VALUE already.
   Return whether one was appended.  */
bool timelines_change (struct timelines *set, int64_t key,
                       struct perf_time when, int64_t value);

/* Say that only the last of the first COUNT entries of KEY's timeline is still
   needed.  The others are dropped once they are half of the timeline.  */
void timelines_forget (struct timelines *set, int64_t key, size_t count);

/* Return the timeline of KEY, which may be empty.  It lasts until SET
   changes.  */
const struct timeline *timelines_get (const struct timelines *set,
                                      int64_t key);

/* Return how many entries of LINE are not after WHEN.  */
size_t timeline_count (const struct timeline *line, struct perf_time when);

/* Set [*FIRST, *END) to the entries of LINE that hold at some time from FROM
   to UNTIL.  */
void timeline_span (const struct timeline *line, struct perf_time from,
                    struct perf_time until, size_t *first, size_t *end);

#endif
