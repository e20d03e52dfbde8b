/* Turn the steps of a run into the encoder's events, and count what the
   stream shows.  */

#ifndef TESTSUITE_EMULATOR_TRACER_H
#define TESTSUITE_EMULATOR_TRACER_H

#include "testsuite/emulator/block.h"
#include "testsuite/emulator/encoder.h"
#include "testsuite/emulator/sampler.h"

/* All zeros counts a whole run, and writes no stream.  */
struct tracer
{
  struct encoder *encoder; /* Borrowed, or NULL.  */
  struct sampler *sampler; /* Borrowed, or NULL.  */
  bool counts_branches, counts_conditions;
  /* Tracing starts at the first event after START instructions that leads to
     the link address START_AT.  It stops at the first event after STOP
     instructions or BYTE_LIMIT bytes, or that leads to STOP_AT.  A 0 sets no
     such condition.  */
  uint64_t start, start_at, stop, stop_at, byte_limit;

  bool started, stopped;
  uint64_t n_insns; /* That have run, traced or not.  */
  /* The counters of the steps since the latest event.  */
  uint64_t **pending;
  size_t n_pending, max_pending;
};

/* The run begins with the block FIRST.  */
void tracer_begin (struct tracer *tracer, const struct block *first);

void tracer_step (struct tracer *tracer, const struct step *step);

#endif
