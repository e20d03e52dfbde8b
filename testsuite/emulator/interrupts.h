/* Find the exceptions of a Cortex-M in the sequence of blocks that ran.

   A handler is known by the vector table, the place that it interrupted by
   its stack frame, and its end by counting calls and returns.  It may return
   anywhere, as when it switches tasks.  */

#ifndef TESTSUITE_EMULATOR_INTERRUPTS_H
#define TESTSUITE_EMULATOR_INTERRUPTS_H

#include "testsuite/emulator/tracer.h"

enum
{
  INTERRUPTS_N_CHAINS = 1024
};

/* With GUEST set and all else zero, this is a core in thread mode.  */
struct interrupts
{
  struct guest *guest;
  struct active_handler
  {
    uint32_t exc_return;
    unsigned n_calls; /* The calls that have yet to return.  */
  } * active;
  size_t n_active;
  /* Blocks that stand for the places that were interrupted, where QEMU may
     have none yet.  This is a hash table, chained through OLDER.  */
  struct block *stand_ins[INTERRUPTS_N_CHAINS];
};

/* Take STEP, whose NEXT is the block that is about to run, and give it to
   TRACER with its exception filled in.  */
void interrupts_step (struct interrupts *interrupts, struct step step,
                      struct tracer *tracer);

#endif
