/* Values that change in the course of a recording, filed under keys.  */

#ifndef ETM2GCDA_CAPTURE_PERF_TIMELINE_H
#define ETM2GCDA_CAPTURE_PERF_TIMELINE_H

#include "etm2gcda/capture/perf/format.h"
#include "gcov-io/support/pair-map.h"

/* VALUE holds from WHEN up to the next mark.  */
struct mark
{
  struct moment when;
  int64_t value;
};

struct timeline
{
  VEC (struct mark) marks; /* In order of time.  */
};

/* All zeros is an empty set.  */
struct timelines
{
  VEC (struct timeline) all;
  struct pair_map index; /* Key and 0 -> 1 + index in ALL.  */
};

void timelines_fini (struct timelines *set);

/* Append a mark, which is not before the last, to the timeline of KEY.  */
void timelines_mark (struct timelines *set, int64_t key, struct moment when,
                     int64_t value);

/* Likewise, unless VALUE holds already.  Return whether it did not.  */
bool timelines_change (struct timelines *set, int64_t key, struct moment when,
                       int64_t value);

/* Of the first COUNT marks of KEY's timeline, only the last is still needed.
   Drop the others if that is worth the while.  */
void timelines_forget (struct timelines *set, int64_t key, size_t count);

/* Return the timeline of KEY, which may be empty.  It lasts until SET
   changes.  */
const struct timeline *timelines_get (const struct timelines *set,
                                      int64_t key);

/* Return how many marks of LINE are not after WHEN.  */
size_t timeline_count (const struct timeline *line, struct moment when);

/* Set [*FIRST, *END) to the marks of LINE that hold at some time from FROM to
   UNTIL.  */
void timeline_span (const struct timeline *line, struct moment from,
                    struct moment until, size_t *first, size_t *end);

#endif
