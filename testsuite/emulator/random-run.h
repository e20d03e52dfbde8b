/* A random walk through random code, its trace, and the truth.  It meets in
   a few milliseconds the coincidences that real programs meet rarely.  */

#ifndef TESTSUITE_EMULATOR_RANDOM_RUN_H
#define TESTSUITE_EMULATOR_RANDOM_RUN_H

#include "testsuite/emulator/random-code.h"

/* The instructions from FIRST up to END ran, and the trace shows it.  */
struct random_range
{
  const struct random_insn *first, *end;
  /* Whether the last was a branch that was taken, and where to; NULL if that
     is outside the code, or the trace does not show it.  */
  bool branched;
  const struct random_insn *target;
};

struct random_run
{
  struct encoder_config config;
  struct random_region regions[RANDOM_N_REGIONS];
  char *stream;
  size_t stream_size;
  struct random_range *ranges;
  size_t n_ranges;
};

/* Return a run of N_EVENTS for CORE's ETMv4, with the unit's options chosen by
   SEED. It has the forms that OpenCSD 1.3.3 misreads only if BEYOND_OPENCSD.
 */
struct random_run *random_run_new (enum encoder_core core, uint32_t seed,
                                   size_t n_events, bool beyond_opencsd);

/* Return such a run for the core and the protocol of UNIT, with its seed,
   speculation, timestamp_period and beyond_opencsd.  The seed chooses the
   other options.  */
struct random_run *random_run_new_for (struct encoder_config unit,
                                       size_t n_events);

void random_run_free (struct random_run *run);

#endif
