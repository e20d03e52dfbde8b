/* The events of a recording, and the fields that they put in records.  */

#ifndef ETM2GCDA_CAPTURE_PERF_EVENTS_H
#define ETM2GCDA_CAPTURE_PERF_EVENTS_H

#include "etm2gcda/capture/perf/format.h"
#include "etm2gcda/capture/trace-sink.h"
#include "gcov-io/support/maps.h"

/* What we use of a perf_event_attr.  */
struct perf_event
{
  uint64_t sample_type, read_format, branch_sample_type, sample_regs_user;
  uint64_t configs[4]; /* These are config, and config1 to config3.  */
  uint64_t period;     /* The fixed period, or 0 if the kernel varies it.  */
  char *name;          /* It is owned, and lacks modifiers such as ":u".  */
  uint32_t type;
  /* How many sample IDs stand for the event.  */
  size_t n_ids;
  bool sample_id_all;
  /* Its name shows that it counts mispredicted branches.  */
  bool named_mispredicts;
};

/* All zeros is an empty list.  */
struct perf_events
{
  VEC (struct perf_event) all;
  /* The sample IDs, and their index by value.  */
  VEC (struct perf_event_id) ids;
  struct index_map id_index;
  /* Each event lists its IDs in the same order of CPUs.  The keys are a
     position in such a list and the list's length.  The value is one more than
     the CPU that records have shown for that position, or 0 if none has.  */
  struct pair_map cpu_at_position;
  bool has_id_index;   /* An ID_INDEX record gave the CPUs of the IDs.  */
  bool enable_on_exec; /* Recording began when the command did.  */
  bool use_clockid;    /* Times are not those of perf's own clock.  */
  bool on_arm;         /* The machine is known to be an Arm.  */
};

/* What the entries of an event's branch stacks are.  */
enum perf_stack_kind
{
  STACK_COMPLETE, /* They are all the latest taken branches.  */
  STACK_FILTERED, /* They are the latest of some types, such as calls.  */
  STACK_UNUSED    /* There are none, or they are the calls in progress.  */
};

/* What we use of a sample.  */
struct perf_sample
{
  size_t event; /* An index in perf_events.all.  */
  bool has_ip;
  uint64_t ip;
  uint64_t period; /* How many events the sample stands for; at least 1.  */
  enum perf_stack_kind stack_kind;
  bool is_mispredict; /* Its event counts mispredicted branches.  */
  bool is_load;
  uint64_t latency; /* The cycles that a load took.  */
  /* The branch stack, which perf_next_branch reads.  */
  struct cursor branches;
};

/* An entry of a branch stack.  */
struct perf_branch
{
  uint64_t from, to; /* An address that the kernel hides is 0.  */
  /* The cycles since the entry before, or 0 if the CPU does not say.  */
  uint16_t cycles;
  bool is_exception; /* Its flags show that no branch instruction made it.  */
  bool mispredicted, predicted; /* Both are false if the CPU does not say.  */
};

void perf_events_fini (struct perf_events *events);

/* Add the event whose perf_event_attr is ATTR.  */
bool perf_events_add (struct perf_events *events, struct cursor attr,
                      struct diag *diag);

/* Note that ID stands for event number INDEX, if there is one.  */
void perf_events_add_id (struct perf_events *events, uint64_t index,
                         uint64_t id);

/* Return the number of the event that has ID.  An unknown ID gives 0.  */
size_t perf_events_index (const struct perf_events *events, uint64_t id);

/* Read BODY, the body of an ID_INDEX record.  */
bool perf_events_read_id_index (struct perf_events *events, struct cursor body,
                                struct diag *diag);

/* Note that event number INDEX, if there is one, is called NAME.  */
void perf_events_name (struct perf_events *events, uint64_t index,
                       const char *name);

/* Return how SPE was set up, going by the first event of TYPE.  */
struct spe_settings perf_events_spe_settings (const struct perf_events *events,
                                              uint64_t type);

/* Take from the end of BODY, the body of a kernel's record other than a
   sample, the fields that say where it arose.  Set those of *ORIGIN that it
   has, and the CPU if the record's sample ID tells it.  */
bool perf_events_origin (struct perf_events *events, struct cursor *body,
                         struct perf_origin *origin, struct diag *diag);

/* Read the sample BODY into *SAMPLE, and set those fields of *ORIGIN that
   it has.  */
bool perf_events_sample (const struct perf_events *events, struct cursor body,
                         struct perf_origin *origin,
                         struct perf_sample *sample, struct diag *diag);

/* Take the next entry of SAMPLE's branch stack, which has the latest first.
   Return false if there is none.  */
bool perf_next_branch (struct perf_sample *sample, struct perf_branch *branch);

#endif
