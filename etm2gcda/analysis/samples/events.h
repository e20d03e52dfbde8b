/* Choose, of the events that were sampled, the one that profiles are made
   from. The samples of two events measure different things, and are never
   added.  */

#ifndef ETM2GCDA_ANALYSIS_SAMPLES_EVENTS_H
#define ETM2GCDA_ANALYSIS_SAMPLES_EVENTS_H

#include "etm2gcda/profile/profile.h"

/* The samples of one event, over all the images of a profile.  */
struct event_total
{
  struct sample_event event; /* Its name is borrowed from the profile.  */
  uint64_t n_samples;
  uint64_t n_missing; /* This many of them fell where there is no image.  */
  double mean_period;
  /* The mean of what a range adds to SAMPLED_RUNS, or 1 if there is none.  */
  double mean_runs;
  /* How many executions of an instruction one observation stands for.  */
  double scale;
};

/* Set *CHOSEN to the event of PROFILE that profiles are made from.  It is the
   one called NAME, unless that is NULL; else the one whose method of sampling
   tells the most about the code.  Without NAME, trace is preferred to any
   event.  If none is chosen, *CHOSEN has no samples.  Fail if no event is
   called NAME.  */
bool events_choose (const struct profile *profile, const char *name,
                    struct event_total *chosen, struct diag *diag);

/* Return PART's counts of EVENT, or NULL if it has none.  */
const struct sampled_counts *
events_counts_in (const struct image_profile *part, struct sample_event event);

/* Say which event events_choose picks, if there is a choice, and warn if its
   samples are too few or are not a measure of how often code ran.  Fail as
   events_choose does.  Call this once in a run.  */
bool events_report (const struct profile *profile, const char *name,
                    struct diag *diag);

#endif
