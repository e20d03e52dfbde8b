/* The events of a recording, and the fields that they put in records.  */

#ifndef ETM2GCDA_CAPTURE_PERF_EVENTS_H
#define ETM2GCDA_CAPTURE_PERF_EVENTS_H

#include "etm2gcda/capture/perf/format.h"
#include "gcov-io/support/maps.h"

/* What we use of a perf_event_attr.  */
struct perf_event
{
  uint64_t sample_type, read_format, branch_sample_type, sample_regs_user;
  uint64_t config;
  uint32_t type;
  bool sample_id_all;
  bool named_mispredicts; /* Its name shows that it counts them.  */
};

/* All zeros is an empty list.  */
struct perf_events
{
  VEC (struct perf_event) all;
  /* The index in ALL for each sample ID.  An unknown ID gives the first.  */
  struct u64_map by_id;
  bool enable_on_exec; /* Recording began when the command did.  */
  bool use_clockid;    /* Times are not those of perf's own clock.  */
  bool on_arm;         /* The machine is known to be an Arm.  */
};

/* What we use of a sample.  */
struct perf_sample
{
  uint64_t ip;
  bool is_mispredict; /* Its event counts mispredicted branches.  */
  bool is_load;
  uint64_t latency;       /* The cycles that a load took.  */
  struct cursor branches; /* For perf_next_branch.  */
};

/* An entry of a branch stack.  */
struct perf_branch
{
  uint64_t from;
  bool mispredicted, predicted; /* Neither, if the CPU does not say.  */
};

void perf_events_fini (struct perf_events *events);

/* Add the event whose perf_event_attr is ATTR.  */
bool perf_events_add (struct perf_events *events, struct cursor attr,
                      struct diag *diag);

/* Note that ID stands for event number INDEX, if there is one.  */
void perf_events_add_id (struct perf_events *events, uint64_t index,
                         uint64_t id);

/* Note that event number INDEX, if there is one, is called NAME.  */
void perf_events_name (struct perf_events *events, uint64_t index,
                       const char *name);

/* Take from the end of BODY, the body of a kernel's record other than a
   sample, the fields that say where it arose.  Set those of *ORIGIN that it
   has.  */
bool perf_events_origin (const struct perf_events *events, struct cursor *body,
                         struct perf_origin *origin, struct diag *diag);

/* Read the sample BODY into *SAMPLE, and set those fields of *ORIGIN that
   it has.  */
bool perf_events_sample (const struct perf_events *events, struct cursor body,
                         struct perf_origin *origin,
                         struct perf_sample *sample, struct diag *diag);

/* Take the next entry of SAMPLE's branch stack.  False if there is none.  */
bool perf_next_branch (struct perf_sample *sample, struct perf_branch *branch);

#endif
