/* The counts that samples give of an image.  They are estimates, so they are
   kept apart from the exact counts of trace and never become coverage.  */

#ifndef ETM2GCDA_PROFILE_SAMPLED_H
#define ETM2GCDA_PROFILE_SAMPLED_H

#include "etm2gcda/capture/code-sample.h"
#include "gcov-io/support/pair-map.h"

/* The tables of sampled counts.  Each maps two keys to a sum of periods, and
   its addresses are link addresses.  The values are stored in trace
   profiles.  */
enum sampled_table
{
  /* The instruction at the first key was sampled.  The second key is 0.  */
  SAMPLED_HITS,
  /* The code ran in a row from the first key to the branch at the second key,
     which is included and was taken.  */
  SAMPLED_RANGES,
  /* The branch at the first key went to the second, which may be
     PROFILE_OUTSIDE.  */
  SAMPLED_BRANCHES,
  /* The branch at the first key was not taken.  The second key is 0.  */
  SAMPLED_NOT_TAKEN,
  /* The keys are those of SAMPLED_RANGES.  Each period is divided by the
     number of events that its stack spans, and multiplied by SAMPLED_RUN, so
     the sum estimates how often the range ran.  It adds nothing to
     N_OBSERVATIONS.  */
  SAMPLED_RUNS,
  N_SAMPLED_TABLES
};

enum
{
  SAMPLED_RUN = 1024 /* What one run of a range adds to SAMPLED_RUNS.  */
};

/* What the samples of one event show of one image.  */
struct sampled_counts
{
  struct sample_event event; /* Its name is owned.  */
  uint64_t n_samples;        /* How many samples fell in this image.  */
  /* How many periods were added to the tables.  A branch stack adds many.  */
  uint64_t n_observations;
  struct pair_map tables[N_SAMPLED_TABLES];
};

/* The sampled counts of an image, an item for each event.  */
typedef VEC (struct sampled_counts *) sampled_set;

void sampled_set_fini (sampled_set *set);

/* Return SET's counts of EVENT, adding them if they are new.  They last as
   long as SET.  */
struct sampled_counts *sampled_counts_for (sampled_set *set,
                                           struct sample_event event);

/* Add each item of OTHER to SET's item of the same event.  */
void sampled_set_add (sampled_set *set, const sampled_set *other);

/* Return how many samples SET has, of all events.  */
uint64_t sampled_set_count (const sampled_set *set);

/* Sort SET by method and name, and each of its tables by key.  */
void sampled_set_sort (sampled_set *set);

#endif
